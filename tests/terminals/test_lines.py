"""Line mode, from single commands to a game that is won."""
import random
import re
import unittest

from tests.support.server import FULL, Server
from tests.terminals.line_player import LineBot, LinePlayer
from tests.terminals.script import WIN

WORDS_FOR_KEYS = {"h": "west", "j": "south", "k": "north", "l": "east", "y": "nw", "u": "ne", "b": "sw", "n": "se",
                  "s": "search", ">": "down", "<": "up", "D": "keys D", "?": "scrolls", "!": "potions"}


class Lines(unittest.TestCase):
    def setUp(self):
        self.server = Server(self, routes=("telnet", "raw", "tls"), settings={"limits.per_address": 0})

    def playing(self, dungeon=7, **options):
        player = LinePlayer(self.server, **options)
        player.start(dungeon)
        return player

    def converse(self, player, *exchanges):
        for line, pattern in exchanges:
            self.assertRegex(player.say(line), pattern, line)

    def test_what_is_in_view_is_told_with_direction_and_distance(self):
        player = self.playing()
        self.assertIn("You are in a room, 18 by 3.\nKestrel: 1 north, 12 east.\nGold: 12 east.\n"
                      "Door 1, unexplored: next to you, southeast.\n", player.told)
        self.converse(player, ("look", "Walls: 5 west, 1 south, 3 north, 14 east"),
                      ("where is gold", "no such thing"), ("look at the gold", r"^Gold: 12 east.\n> $"),
                      ("status", "Level 1. Gold 0. Hit points 12 of 12."), ("map", r"\n\+\.{4}@\.{11}\*\.\|\n"),
                      ("level", "Door 3, unexplored"), ("inventory", "a. Some food\nb"))

    def test_moving(self):
        self.converse(self.playing(), ("south", "^You cannot go south"), ("NORTH", "^You go north"),
                      ("e 3", "^You go 3 east"), ("again", "^You go 3 east"), ("\x1b[D", "^You go west"))
        self.converse(self.playing(), ("go door 2", "^You go 5 west.\nYou are in door 2. Ways: west, east into a room"),
                      ("go to door 2", "there already"), ("run west", "You are in a passage"))

    def test_walking_stops_for_a_monster(self):
        self.converse(self.playing(), ("go gold", "^You go 11 east.\nKestrel: next to you, northeast"),
                      ("fight", "stop"), ("fight", "stop"), ("fight", "slain the kestrel"),
                      ("attack", "no monster"), ("get gold", r"\d+ gold"))
        self.converse(self.playing(), ("go door 1", "in door 1"), ("run south", "Hobgoblin: 3 south"),
                      ("attack hobgoblin", "^You go south"))

    def test_no_command_of_many_turns_goes_on_beside_a_monster_that_is_awake(self):
        player = self.playing(1985)
        self.converse(player, ("monsters", r"^Emu: next to you, southeast.\n> $"),
                      ("x", "^You go west.\nYou stop: the emu is upon you.\nEmu: next to you, east."),
                      ("monsters", "east, awake"))
        for line in ("x", "hunt", "rest", "search 10", "wait 2"):
            self.assertEqual(player.say(line), "Not with the emu next to you. Fight it, or step away.\n> ")
        self.converse(player, ("quit", "Give up"), ("yes", "Quit"), ("", "took 1 turn\\."))

    def test_a_flight_goes_a_step_at_a_time(self):
        self.converse(self.playing(1985), ("x", "emu is upon you"), ("go door 2", "^You go [a-z]+\\.\n"),
                      ("again", "^You go [a-z]+\\.\n"))

    def test_what_a_potion_shows_is_told_before_it_is_named(self):
        self.converse(self.playing(1985), ("x", "Emu"), ("fight emu", "slain the emu"), ("go potion", "potion"),
                      ("quaff f", r"\nBat: 26 east.\n(?s:.*)call it\? $"), ("", "^> $"),
                      ("look potion", "no such thing"))

    def test_a_fight_tells_each_blow_and_why_it_stops(self):
        self.converse(self.playing(), ("go gold", "Kestrel"), ("fight west", "nothing there to fight"),
                      ("fight", r"^You .* the kestrel.\nThe kestrel .* you.\n(?s:.*)"
                                r"You stop fighting the kestrel: your hit points are low.\nHit points: \d of 12"))

    def test_down_says_how_to_find_the_stairs(self):
        player = self.playing(10)
        self.converse(player, ("down", "no stairs on this level.* type explore"), ("go stairs", "type explore"))
        bot = LineBot(player)
        while (line := bot.choose()) != "hunt":
            self.assertTrue(bot.is_alive())
            bot.say(line)
        self.converse(player, ("down", "no stairs on this level.* type hunt"))

    def test_explore_collects_all_but_what_was_dropped(self):
        player = self.playing(1985)
        self.converse(player, ("x", "Emu"), ("fight", "slain"), ("drop bow", "You drop"), ("x", "carry .* potion"),
                      ("x", "pocket 11 gold"), ("x", "Kestrel"), ("level", "Weapon: "))

    def test_a_crowd_is_not_read_out_again_after_each_blow(self):
        player = self.playing(122)
        self.converse(player, ("x", "pocket"), ("x", "Hobgoblin: 1 north, 2 east"),
                      ("attack north", "Farther off: an emu, a kestrel, a snake"))
        for _ in range(2):
            self.assertNotIn("Hobgoblin", player.say("attack north"))
            self.assertLessEqual(len(re.findall("(?m)^(?!Hit)[A-Z][a-z ]+: ", player.told)), 4)
        self.converse(player, ("monsters", r"\nHobgoblin: 1 north, 2 east.\n"))

    def test_questions_that_take_no_turn(self):
        self.converse(self.playing(), ("messages", "no messages yet"), ("hp", r"^Hit points: 12 of 12.\n> $"),
                      ("exits", r"^Door 1, unexplored: next to you, southeast.\nDoor 2.*\nDoor 3.*\n> $"),
                      ("look mace", r"^In your pack: c\) A \+1,\+1 mace \(weapon in hand\).\n> $"),
                      ("look a", r"a\) Some food"), ("look at my armor", "ring mail"), ("look kestrel", "12 east"),
                      ("look sword", r"^You know of no such thing.*\n> $"), ("get", "nothing"), ("quaff", "nothing"),
                      ("messages", r"^You find nothing.*\nYou carry nothing.*\n> $"),
                      ("last 1", r"^You carry nothing.*\n> $"), ("quit", "Give up"), ("yes", "Quit"))

    def test_every_command_has_help(self):
        player = self.playing()
        for command in ("north,se,go,run,x,hunt,down,up,look,where,exits,monsters,level,hp,status,map,messages,i,"
                        "discoveries,attack,fight,throw,zap,drink,read,eat,wield,wear,put on,take off,remove,drop,"
                        "call,get,step,trap,search,wait,rest,again,keys,options,save,quit,help").split(","):
            self.assertNotRegex(player.say(f"help {command}"), "no such command|A step. east 5", command)
        self.converse(player, ("help drink", "^quaff"), ("help dance", "no such command"))

    def test_items_by_letter_or_by_name(self):
        self.converse(self.playing(), ("wield the short bow", "short bow"), ("WIELD C", "mace"),
                      ("take off", "Armor: 0"), ("wear ring mail", "Armor: 4"), ("call mace Old Faithful", "> $"),
                      ("i", "mace called Old Faithful"), ("quaff", "^You carry nothing"),
                      ("drop +1", "More than one fits(?s:.*)Drop what"), ("cancel", "^> $"),
                      ("drop sword", "None of the choices"), ("", "^> $"), ("eat some food", "hit the spot"))

    def test_an_item_is_never_guessed_at(self):
        self.converse(self.playing(), ("drop short sword", "^None of the choices"), ("", "^> $"),
                      ("drop a sword", "^None of the choices"), ("", "^> $"), ("drop a bow", "^You drop .* short bow"),
                      ("throw a at north", "Food: 2 north"))

    def test_what_is_named_is_what_is_taken_off(self):
        self.converse(self.playing(214), ("get ring", "You now carry"), ("put on ring left", "> $"),
                      ("i", "on left hand"),
                      ("remove ring mail", "^You take off .* ring mail"), ("wear b", "Armor: "), ("i", "on left hand"),
                      ("take off my ring", "^You take off (?!.*mail).* ring"), ("i", "being worn"))

    def test_aiming(self):
        self.converse(self.playing(), ("throw e", r"^Which way\? $"), ("n", "Weapon: 2 north"),
                      ("throw arrow at kestrel", "not in a straight line"), ("", "^> $"), ("north", "12 east"),
                      ("throw arrow at the kestrel", "The arrow .* the kestrel"), ("i", "27 .* arrows"))

    def test_a_chart_is_told(self):
        self.converse(self.playing(136), ("get scroll", "You now carry"),
                      ("read scroll", "meal.\nFood: 12 south, 2 east."))

    def test_a_blind_hero_is_told_when_the_known_ground_ends(self):
        player = self.playing(1487)
        self.converse(player, ("get potion", "You now carry"), ("quaff a potion", "sight goes out"))
        self.assertTrue(any("in door 3" in player.say("go door 3") for _ in range(20)))
        self.converse(player, ("south", "You cannot see what is around you"), ("go stairs", "no such thing"))

    def test_mistakes_are_explained_and_cost_no_turn(self):
        self.converse(self.playing(), ("wait", "Time passes"), ("dance", "not a command"),
                      ("again", "not a command"), ("go", "Go where"),
                      ("go stairs", "no such thing"), ("go door 9", "no such thing"), ("east 0", "A count is"),
                      ("wait 99999999999999999999", "A count is"), ("zap", "Which way"), ("up", "needs a direction"),
                      ("%s%n" * 40, "not a command"), ("%s%n" * 80, "too long"), ("quit", "Give up"),
                      ("yes", "Quit on level 1"),
                      ("", "took 1 turn\\."))

    def test_the_lobby_takes_words_and_tells_only_what_changes(self):
        self.converse(LinePlayer(self.server), ("options", "Short messages: no"),
                      ("short", r"^1\) Short messages: yes\nYour choice\? $"), ("back", "Play key"),
                      ("key", "Your key"), ("cancel", "Play key"), ("numbered 7", "Kestrel"), ("save", "is saved"))

    def test_a_narrow_terminal_gets_short_lines(self):
        player = self.playing(size=(17, 24))
        for line in ("help", "look", "map"):
            self.assertLessEqual(max(map(len, player.say(line).split("\n"))), 16)
        self.assertRegex(player.told, r"^([-+|.@K*]{16}\n){5}> $")

    def test_a_serial_terminal_chooses_it_and_is_echoed(self):
        player = LinePlayer(self.server, route="raw")
        for key, answer in (("t", rb"CHOICE\? $"), ("8", rb"choice\? $"), ("p", b"p"), ("x", b"x"), ("\x7f", b"\b \b")):
            player.send(key)
            player.listen(answer)
        self.assertNotIn("\x1b", player.say("") + player.say("look") + player.say("i"))

    def test_a_long_line_is_rubbed_out_in_place(self):
        player = self.playing()
        player.send("x" * 40 + "\x15y")
        self.assertEqual(player.listen(b"y"), "x" * 40 + "\b \b" * 40 + "y")

    def test_a_password_is_not_echoed(self):
        player = LinePlayer(self.server, route="tls")
        self.converse(player, ("account", "Log in"), ("log", "Name:"), ("rodney", "Password:"))
        player.send("xyzzy\r\n")
        self.assertNotIn("xyzzy", player.listen(rb"choice\? $"))

    def test_the_words_are_enough_to_get_downstairs(self):
        """In the last two of these dungeons, some way down is behind a secret door."""
        for dungeon, depth in ((1, 4), (10, 6), (6, 10)):
            with self.subTest(dungeon):
                bot = LineBot(self.playing(dungeon))
                bot.descend_to(depth, 2000)
                self.assertGreaterEqual(bot.depth, depth)
                self.assertTrue(dungeon == 1 or re.search("hunt\n(You go.*\n)?You find a", bot.transcript))

    def test_stairs_are_found_under_a_sleeping_monster(self):
        bot = LineBot(self.playing(31))
        bot.descend_to(2, 200)
        self.assertNotIn("hunt", bot.transcript)
        self.assertEqual(bot.depth, 2)

    def test_a_whole_game_is_won(self):
        player = self.playing(WIN.dungeon)
        for key in WIN.keys.decode().replace(" ", ""):
            player.say(WORDS_FOR_KEYS[key])
        self.assertRegex(player.told, "You climb into the daylight(?s:.*)1508 gold")

    def test_any_words_get_a_prompt(self):
        verbs = [*re.findall(r"[a-z]+", self.playing().say("help")), "step", "trap", "x", "g", ""]
        chance = random.Random(0)
        for dungeon in range(200 if FULL else 4):
            player = self.playing(dungeon)
            for _ in range(200):
                words = [*chance.sample(verbs, chance.choice((1, 1, 2, 3))), chance.choice(["", "", *"abcde*3"])]
                if re.search("Your choice|Press return", player.say(" ".join(words))):
                    break
                self.assertRegex(player.told, r"^[ -~\n]+$")
            player.socket.close()
