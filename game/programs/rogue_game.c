/* rogue-game: started once by rogued, and forked for each game. */
#include "game/programs/channel_host.h"
#include "game/programs/spawner.h"

int main(void)
{
    return spawner_serve(channel_host_play);
}
