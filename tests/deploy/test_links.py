"""Every link from one of the repository's documents to another leads to a file, and to a heading that it has."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def anchors(document):
    """As GitHub makes them: lower case, without punctuation, and with hyphens for spaces."""
    headings = re.findall(r"(?m)^#+ (.*)", document.read_text())
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Links(unittest.TestCase):
    def test_every_link_resolves(self):
        documents = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("tests/**/README.md")]
        links = [(document, link) for document in documents if "node_modules" not in document.parts
                 for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", document.read_text())]
        self.assertGreater(len(links), 50)
        for document, link in links:
            with self.subTest(document=document.name, link=link):
                path, _, anchor = link.partition("#")
                target = document.parent / path if path else document
                self.assertTrue(target.exists())
                if anchor:
                    self.assertIn(anchor, anchors(target))
