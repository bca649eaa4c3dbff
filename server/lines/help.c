#include "server/lines/help.h"

#include "server/lines/words.h"

static const char summary[] = "north, south, east, west, ne, nw, se, sw: a step. east 5: five. run east: many.\n"
                              "explore: collect things and walk on. hunt: search for secret doors.\n"
                              "go stairs, go door 2, go gold: walk there. down, up: take the stairs.\n"
                              "look, exits, monsters: what is here. level: the rest. look mace: one thing.\n"
                              "hp, status, inventory, discoveries, map: what you have and know.\n"
                              "attack, attack bat: one blow, or a step nearer. fight: many blows.\n"
                              "throw dagger east, zap f bat: aim by direction or at a monster.\n"
                              "quaff, read, eat, wield, wear, put on, drop, call: add a letter or a name.\n"
                              "take off: armor. remove: a ring. get: what is here.\n"
                              "search 10, wait 10: that many turns. rest: until you are healed.\n"
                              "messages: the last ones. again: your last line. keys: Rogue's own keys.\n"
                              "say, who, options, save, quit. An empty line cancels a question.\n"
                              "help fight, or any other command: more about it.\n";

static const struct {
    const char *names, *text;
} topics[] = {
    {"north", "A direction takes one step, or strikes the monster that is there. Add a number for more: east 5.\n"
              "The short forms are n, s, e, w, ne, nw, se and sw. A door cannot be passed on a diagonal."},
    {"go", "go stairs, go door 2, go gold: walk to something that you know of. go end: to a dead end.\n"
           "go east, or run east: as far as a wall, a door or a turning.\n"
           "You stop when anything happens, and take only one step while a monster is after you. again goes on."},
    {"explore", "explore, or x: pick up the things that you have seen, then walk to where you have not been.\n"
                "You stop when anything happens. What you have dropped is left alone."},
    {"hunt", "hunt: walk to the likeliest places for a secret door, and search there. Use it when explore has "
             "nowhere to go."},
    {"down", "down: walk to the stairs and go down them. If you know of none, explore or hunt."},
    {"up", "up: walk to the stairs and go up them, which needs the Amulet of Yendor."},
    {"look", "look, or l: describe where you are.\n"
             "look bat, look mace, look f: one monster or thing, on the level or in your pack."},
    {"where", "where stairs, where bat: how far off the nearest is, and which way."},
    {"exits", "exits: the doors and stairs of this room, or the ways that this passage goes."},
    {"monsters", "monsters: all that are in view, nearest first. Those seen to move or fight are called awake."},
    {"level", "level: the things, traps, stairs and unexplored doors that you know of on this level."},
    {"hp", "hp: your hit points. You die at 0. They come back with time: see rest."},
    {"status", "status: your depth, gold, hit points, strength, armor, experience and hunger."},
    {"map", "map: draw the level, as far as you know it, in characters."},
    {"messages", "messages, or last: the game's last ten messages again. messages 3: the last three."},
    {"inventory", "inventory, or i: list your pack. Each item has a letter, which other commands take."},
    {"discoveries", "discoveries: the kinds of magic that you know or have named. discoveries potions: one sort."},
    {"attack", "attack, or k: one blow at the nearest monster, or one step toward it.\n"
               "attack bat and attack east choose which."},
    {"fight", "fight, fight bat, fight east: strike again and again, or take one step toward the monster.\n"
              "You stop when it dies or moves, when your hit points are low, and when anything else stirs."},
    {"throw", "throw dagger east, throw f at bat: throw an item. A monster must be in a straight line from you.\n"
              "To shoot arrows well, wield a bow first."},
    {"zap", "zap f east, zap f at bat: use a wand or staff. A monster must be in a straight line from you."},
    {"quaff", "quaff f, quaff blue: drink a potion, by its letter or by words of its name."},
    {"read", "read f: read a scroll, by its letter or by words of its name."},
    {"eat", "eat a, eat food: eat. Do it soon after you are told that you are hungry."},
    {"wield", "wield c, wield mace: take a weapon in hand."},
    {"wear", "wear b, wear mail: put on armor. First take off what you have on."},
    {"put", "put on f left, put on ruby: put on a ring."},
    {"takeoff remove", "take off armor, take off left ring. By itself, take off means armor, and remove means a ring."},
    {"drop", "drop f, drop bow: leave an item on the floor."},
    {"call", "call f healing: give a name of your own to an item, or to its kind."},
    {"get", "get: pick up what is underfoot. get gold: walk to it. Walking onto a thing picks it up."},
    {"step", "step east: take one step without picking up what is there."},
    {"trap", "trap east: name the trap next to you in that direction."},
    {"search", "search, search 10: look for secret doors and traps next to you. One search often misses them."},
    {"wait", "wait, wait 10: let that many turns pass, unless something happens."},
    {"rest", "rest: wait until you are healed, or until something happens."},
    {"again g", "again, or g: repeat your last line, as to go on with a walk."},
    {"keys", "keys Fl: send what follows as Rogue's own keys. Capitals matter."},
    {"say", "say good evening: send a short line to those who are watching you."},
    {"who", "who: list those who are watching you, and mute one or all."},
    {"options", "options: change the game's options."},
    {"save", "save: leave the game, to go on with it later. Hanging up saves too."},
    {"quit", "quit: end this game for good. To come back to it, use save."},
    {"help", "help: list the commands. help fight: more about one."},
};

void help_tell_all(struct transcript *out)
{
    transcript_add(out, "%s", summary);
}

bool help_tell_one(const char *name, struct transcript *out)
{
    for (int i = 0; i < COUNT_OF(topics); i++) {
        if (words_include(topics[i].names, name)) {
            transcript_add(out, "%s\n", topics[i].text);
            return true;
        }
    }
    return false;
}
