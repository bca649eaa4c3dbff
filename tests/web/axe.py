"""Checks a page's accessibility with axe-core: assertEqual(axe.violations(browser), [])."""
import functools
import pathlib
import subprocess

HERE = pathlib.Path(__file__).parent
RUN = """
    const done = arguments[0];
    axe.run({resultTypes: ["violations"], preload: false, rules: {"target-size": {enabled: true}}})
        .then(results => done(results.violations), error => done(String(error)));
"""


@functools.cache
def source():
    subprocess.run([HERE / "install-axe"], check=True)
    return (HERE / "node_modules" / "axe-core" / "axe.min.js").read_text()


def violations(browser):
    """A line for each fault of the page as it now stands, by WCAG 2.2 AA and axe's best practices."""
    if not browser.execute_script("return 'axe' in window"):
        browser.execute_script(source())
    found = browser.execute_async_script(RUN)
    assert isinstance(found, list), found
    return [f"{rule['id']}: {node['html']}: {node['failureSummary']}" for rule in found for node in rule["nodes"]]
