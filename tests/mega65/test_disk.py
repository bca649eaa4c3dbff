"""What the shipped program keeps on its disk, and when it must leave a disk alone."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.mega65 import d81
from tests.mega65 import machine as m
from tests.mega65.bot import GREETING
from tests.mega65.network import LEASED, ROUTER, SERVER, enter_namespace
from tests.mega65.scripted import NEW_PLAYER, ScriptedServer, client_hello
from tests.support.server import FULL, program

FILE = b"ROGUE SETTINGS"


def setUpModule():
    enter_namespace()


def give_key(key):
    return bytes([0x1d, len(key)]) + key.encode()


class Disk(ScriptedServer):
    def setUp(self):
        super().setUp()
        self.speed = 10
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.disk = self.folder / "plain.d81"
        self.fresh = m.PROGRAM.with_suffix(".d81").read_bytes()
        self.disk.write_bytes(self.fresh)

    def play(self, first_words, key=None):
        self.accept(first_words)
        self.show("welcome", GREETING + (give_key(key) if key else b""))
        self.skip(0.3)

    def type_settings(self):
        self.connect_to(self.port, SERVER, "", LEASED, "", ROUTER)

    def play_once(self):
        self.boot(self.disk)
        self.type_settings()
        self.play(NEW_PLAYER, "abc")

    def assert_boots_as(self, key):
        self.boot(self.disk)
        self.play(client_hello(key, resume=True))

    def test_settings_and_choices_come_back_and_only_the_file_changes(self):
        self.play_once()
        self.type(m.F1 + m.F3)
        self.skip(0.5)
        keys_row = self.machine.look().rows[24]
        self.assertNotIn("Not saved", keys_row)
        self.assert_boots_as("abc")
        self.assertEqual(self.machine.look().rows[24], keys_row)
        self.assertEqual(self.machine.disk_writes, 0)

        used = self.disk.read_bytes()
        blocks = d81.find_blocks(self.fresh, FILE)
        self.assertEqual(d81.find_blocks(used, FILE), blocks)
        self.assertEqual(len(d81.read_file(used, FILE)), len(d81.read_file(self.fresh, FILE)))
        self.assertEqual((used[:blocks[2]], used[blocks[5] + 256:]),
                         (self.fresh[:blocks[2]], self.fresh[blocks[5] + 256:]))

    @unittest.skipUnless(FULL, "takes 256 saves")
    def test_the_newest_record_wins_after_the_count_wraps(self):
        self.boot(self.disk)
        while self.machine.disk_writes < 251:
            self.machine.tell("key", bytes([ord(m.F3), 0]))
            self.machine.run_frame()
        self.type_settings()
        self.play(NEW_PLAYER, "abc")
        for key in "one", "two", "three", "four":
            self.show(key, give_key(key))
            self.skip(0.3)
            self.assert_boots_as(key)

    def test_power_lost_in_a_write_costs_only_that_write(self):
        self.play_once()
        for fault, count, survivor in ((m.TORN, 4, "abc"), (m.TORN, 90, "abc"), (m.GARBLED, 0, "abc"),
                                       (m.GARBLED, 120, "abc"), (m.TORN, 300, "new")):
            self.machine.tell("fault", bytes([fault]) + count.to_bytes(2, "big"))
            self.client.sendall(give_key("new"))
            with self.assertRaisesRegex(AssertionError, "the model stopped"):
                self.run_until(lambda: False)
            self.assert_boots_as(survivor)
        self.show("mended", give_key("last"))
        self.skip(0.3)
        self.assert_boots_as("last")
        self.assertEqual(len(d81.find_blocks(self.disk.read_bytes(), FILE)), 6)

    def test_it_says_when_it_cannot_save_and_plays_on(self):
        entry, label = self.fresh.index(FILE, d81.DIRECTORY) - 3, d81.find_blocks(self.fresh, FILE)[0]
        deleted = self.fresh[:entry] + b"\0" + self.fresh[entry + 1:]
        unsigned = self.fresh[:label + 2] + b"X" + self.fresh[label + 3:]
        for image, fault, notice in ((None, m.SOUND, "no Rogue disk"), (None, m.UNREADABLE, "no Rogue disk"),
                                     (deleted, m.SOUND, "no Rogue disk"), (unsigned, m.SOUND, "no Rogue disk"),
                                     (self.fresh, m.PROTECTED, "disk protected"),
                                     (self.fresh, m.FORGETFUL, "disk error")):
            self.disk.write_bytes(image or b"")
            self.switch_on("xemu", disk=self.disk if image else None, disk_fault=fault)
            self.skip(3)
            self.type_settings()
            self.play(NEW_PLAYER, "abc")
            self.see("Not saved: " + notice)
            self.type("x")
            self.expect(b"x")
            self.assertEqual(self.machine.disk_writes > 0, fault == m.FORGETFUL)

    def test_a_disk_that_is_changed_keeps_its_own_key(self):
        self.play_once()
        before, blank = self.disk.read_bytes(), self.folder / "blank.d81"
        blank.write_bytes(self.fresh)
        self.switch_on("xemu")
        self.type_settings()
        self.play(NEW_PLAYER, "other")
        self.machine.tell("mount", bytes(self.disk))
        self.type(m.F3)
        self.see("Not saved: another disk")
        self.assertEqual(self.disk.read_bytes(), before)

        self.machine.tell("mount", bytes(blank))
        self.type(m.F3)
        self.run_until(lambda: "Not saved" not in self.machine.look().text)
        self.disk = blank
        self.assert_boots_as("other")

    def test_a_copy_for_another_server_leaves_the_disk_alone(self):
        self.play_once()
        self.start_router()
        subprocess.run([program("roguectl"), "mega65", f"{SERVER}:{self.port}", self.folder], check=True,
                       capture_output=True)
        self.switch_on("xemu", program=self.folder / "rogue.prg", disk=self.disk)
        self.play(NEW_PLAYER, "other")
        self.see("Not saved: another disk")
        self.assertEqual(self.machine.disk_writes, 0)

    def test_a_slip_stays_in_the_form_and_off_the_disk(self):
        self.play_once()
        self.type(m.F7 + m.DOWN * 2 + "d" + m.RETURN)
        self.accept(client_hello("abcd"))
        self.client.sendall(GREETING + give_key("new"))
        self.assertIn("abcd", self.see("play key is not known").text)
        self.type(m.F3)
        self.skip(0.3)
        self.assert_boots_as("abc")

    def test_a_key_that_never_played_may_be_replaced(self):
        lobby = b"\xb9"  # The end of a frame that waits for an answer.
        self.boot(self.disk)
        self.type_settings()
        for first_words, key in (NEW_PLAYER, "abc"), (client_hello("abc", resume=True), "def"):
            self.accept(first_words)
            self.client.sendall(GREETING + give_key(key) + lobby)
            self.see("Online")
            self.skip(0.3)
            self.boot(self.disk)
        self.accept(client_hello("def", resume=True))
