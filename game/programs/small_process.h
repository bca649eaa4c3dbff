/*
 * Makes forks of this process small. The kernel puts the program, the heap and the first stack far apart, and each
 * costs a fork three pages of page tables. A game needs no heap, and can have a stack beside the program.
 */
#ifndef GAME_PROGRAMS_SMALL_PROCESS_H
#define GAME_PROGRAMS_SMALL_PROCESS_H

/*
 * Calls `run` on a thread that has such a stack, and whose forks inherit neither of the others. It must not return.
 * This returns only if it fails, with the name of the call that did, and errno set.
 */
const char *small_process_run(void *(*run)(void *), void *argument);

#endif
