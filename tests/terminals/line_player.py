"""A player in line mode, who goes by nothing but the words."""
import re

from tests.support.terminal import Terminal


class LinePlayer(Terminal):
    def __init__(self, server, names=("dumb",), **options):
        super().__init__(server, names=names, **options)
        self.told = self.listen(rb"\np\) Play.*choice\? $" if self.speaks_telnet else rb"choice\? $")

    def listen(self, pattern):
        return self.expect_bytes(pattern).decode().replace("\r\n", "\n")

    def say(self, line):
        """Returns all that is told after the echo, up to the end of the next prompt."""
        self.send(line + "\r\n")
        self.told = self.listen(rb"\n[^\n]+ \Z").partition("\n")[2]
        return self.told

    def start(self, dungeon):
        self.say("n")
        return self.say(str(dungeon))


class LineBot:
    """Fights what is near, takes what it sees, eats, rests, and goes down when a level has no more to show."""

    def __init__(self, player):
        self.player, self.depth, self.transcript = player, 1, player.told

    def say(self, line):
        told = self.player.say(line)
        self.transcript += f"{line}\n{told}"
        if told.endswith("call it? "):
            told += self.say("")
        if level := re.search(r"Level (\d+) of the dungeon", told):
            self.depth = int(level[1])
        return told

    def is_alive(self):
        return self.player.told.endswith("\n> ") or self.player.told == "> "

    def choose(self):
        told = self.player.told
        if re.search(r"^(Hungry|Weak|Faint)\.", told, re.MULTILINE):
            return "eat a"
        if trap := re.search(r"The trap to the (\w+) is in the way", told):
            return trap[1]
        if way := re.search(r"to the (\w+) is in the way", told):
            return f"attack {way[1]}"
        if monster := re.search(r"Not with the ([a-z ]+) next to you", told):
            return f"attack {monster[1]}"
        if re.search(r"^(?!Door|Stairs|Trap|Gold|Food|Potion|Scroll|Weapon|Armor|Ring|Wand|Leprechaun|Nymph|Ice)"
                     r"[\w ]+: next to you", self.say("look"), re.MULTILINE):
            return "attack"
        now, most = map(int, re.search(r"Hit points (\d+) of (\d+)", self.say("status")).groups())
        if now < most * 2 / 3:
            return "rest"
        known = self.say("level")
        if thing := re.search(r"^(Gold|Food):", known, re.MULTILINE):
            return f"go {thing[1]}"
        if "Stairs:" in known or "on the stairs" in self.say("look"):
            return "down"
        return "hunt" if "nowhere new" in told else "explore"

    def descend_to(self, depth, most_commands):
        for _ in range(most_commands):
            if self.depth >= depth or not self.is_alive():
                return
            self.say(self.choose())
