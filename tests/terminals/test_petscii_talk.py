"""Talk on a Commodore's screen, whose letters have other codes."""
from tests.mega65.bot import ENTER
from tests.server.players import ServerTest, named
from tests.support.terminal import Terminal
from tests.terminals.terminal_model import TerminalModel


class Talk(ServerTest):
    def test_in_petscii(self):
        server = self.serve(routes=("cells", "petscii40"))
        player = Terminal(server, "petscii40", emulator=TerminalModel("petscii", 40, 25))
        player.expect("Play key")
        player.send("N27\rS")
        player.expect("Hp:")
        watcher = named(server, "Bea")
        watcher.socket.sendall(b'wa"Go West' + ENTER)
        player.expect("Bea: Go West")
        player.send(b'"\xd4HANKS\r&')
        watcher.expect(r"guest-\d: Thanks")
        player.expect(r"a\) Bea")

    def test_the_key_that_the_screen_names_opens_a_line(self):
        server = self.serve(routes=("cells", "petscii40"))
        player, watcher = (Terminal(server, "petscii40", emulator=TerminalModel("petscii", 40, 25)) for _ in range(2))
        player.expect("Play key")
        player.send("N27\rS")
        player.expect("Hp:")
        watcher.expect("Play key")
        watcher.send("ANBEA\rQWA")
        watcher.send(watcher.expect(r"and (.)\s+talks")[1] + "HELLO\r")
        player.expect("bea: hello")
        player.send("'THANKS\r")
        watcher.expect(r"guest-\d: thanks")
