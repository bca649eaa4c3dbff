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
