/* Characters that are written for a letter, to slip a word past a list. */
#ifndef SERVER_BASE_LOOKALIKES_H
#define SERVER_BASE_LOOKALIKES_H

/* The small letter that it can be taken for, or itself. I, l and 1 are all one letter. */
char lookalikes_letter(char character);

#endif
