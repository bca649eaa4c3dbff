"""The news is posted in order, through refusals, stalls and restarts, and the URL stays secret."""
import json
import os
import signal
import subprocess
import time

from tests.contests import contest
from tests.news.stand_in import ENDLESS, HANG_UP, SECRET, STALL, StandIn
from tests.support.server import program, until
from tests.web.site import SiteTest

os.environ["no_proxy"] = "127.0.0.1"


def announce(site, *names):
    for name in names:
        contest.create(site, name)
        until(lambda: name in [item["contest"] for item in site.api("news")["news"]], "the opening")


class Webhook(SiteTest):
    def serve_to(self, hook, **options):
        return self.serve({"contests.recurring": "off", "news.webhook": hook.url}, **options)

    def await_all_posted(self, site):
        self.await_rows(site, "SELECT item = (SELECT max(id) FROM news), body FROM outbox", [(1, None)])

    def test_the_body_suits_discord_and_slack_and_a_name_is_no_markup(self):
        hook = StandIn(self)
        site = self.serve_to(hook)
        announce(site, "a-__b__-c")
        post, = hook.await_posts(1)
        item, = site.api("news")["news"]
        self.assertEqual((post.path, post.type), (f"/hooks/{SECRET}", "application/json"))
        self.assertEqual(json.loads(post.body), {
            "content": item["text"].replace("_", "\\_"), "allowed_mentions": {"parse": []},
            "text": item["text"], "mrkdwn": False, "news": item})

    def test_the_first_dungeon_of_the_week_is_posted(self):
        hook = StandIn(self)
        self.serve({"news.webhook": hook.url})
        self.assertIn(b"Contest week-", hook.await_posts(1)[0].body)

    def test_refusals_keep_the_order_and_the_secret(self):
        hook = StandIn(self, HANG_UP, (307, {"Location": "/elsewhere"}), ENDLESS, 400, 404)
        site = self.serve_to(hook, routes=("http", "metrics"))
        announce(site, "one", "two", "three")
        self.await_all_posted(site)
        self.assertEqual(hook.contests(), ["one", "one", "one", "two", "three", "three"])
        self.assertEqual({post.path for post in hook.posts}, {f"/hooks/{SECRET}"})
        for words in "gives no answer", "works again", "refuses item 2 with status 400", "answers with status 404":
            self.assertIn(words, site.log())
        shown = site.log() + site.control("status").stdout + site.fetch("/metrics", route="metrics").text
        site.stop()
        self.assertNotIn(SECRET, shown + (site.data / "rogue.db").read_text("latin-1"))

    def test_retry_after_is_kept_across_a_kill(self):
        hook = StandIn(self, (429, {"Retry-After": "3"}))
        site = self.serve_to(hook)
        announce(site, "one")
        self.await_rows(site, "SELECT not_before > 0 FROM outbox", [(1,)])
        site.kill()
        site.start()
        refused, taken = hook.await_posts(2)
        self.assertGreater(taken.time - refused.time, 3)

    def test_a_stalled_post_holds_up_nothing_and_is_sent_again_unchanged(self):
        hook = StandIn(self, STALL, STALL)
        site = self.serve_to(hook)
        announce(site, "one", "two")
        hook.await_posts(1)
        began = time.monotonic()
        site.stop()
        self.assertLess(time.monotonic() - began, 9)  # The post would take 10.
        contest.end_in(site, 7200, "one")  # It would now be worded differently.
        site.start()
        hook.await_posts(2)
        site.kill()
        site.start()
        self.await_all_posted(site)
        self.assertEqual(hook.contests(), ["one", "one", "one", "two"])
        self.assertEqual(len({post.body for post in hook.posts[:3]}), 1)

    def test_a_reload_turns_it_on_and_off_and_what_came_between_is_not_posted(self):
        hook = StandIn(self)
        site = self.serve({"contests.recurring": "off"}, start=False)
        config = site.folder / "rogued.conf"
        config.write_text("")
        site.flags = ["--config", str(config)]
        site.start()
        for name, url in ("one", ""), ("two", hook.url), ("three", ""), ("four", hook.url):
            config.write_text(f"[news]\nwebhook = {url}\n")
            site.process.send_signal(signal.SIGHUP)
            self.await_rows(site, "SELECT count(*) FROM outbox", [(bool(url),)])
            announce(site, name)
            if url:
                self.await_all_posted(site)
        self.assertEqual(hook.contests(), ["two", "four"])

    def test_a_mistake_in_the_setting_is_refused_without_quoting_it(self):
        url = f"http://127.0.0.1/{SECRET}?wait=true"
        for words in ([f"--set=news.webhook={url[7:]}"], [f"--set=news.webhook=file:///{SECRET}"],
                      [f"--set=news.webhook={url} {url}"], [f"--set=news.webhook {url}"], [f"--set={url[:-10]}"],
                      ["--set=news.webhook=", url], [f"--webhook={url}"], [f"--set=news.hook={url}"]):
            result = subprocess.run([program("rogued"), "--check", *words], capture_output=True, text=True, check=False)
            self.assertEqual(result.returncode, 1, words)
            self.assertNotIn(SECRET, result.stdout + result.stderr)
