"""Runs axe-core on the page that the browser shows. `make .build/axe` fetches it from PyPI."""

from harness import ROOT

SCRIPT = ROOT / ".build/axe/axe_playwright_python/axe.min.js"
SCAN = """
    // A color that is still in transition would be measured halfway.
    for (const animation of document.getAnimations()) animation.cancel();
    const done = arguments[0];
    axe.run({ resultTypes: ["violations"], preload: false }).then((results) => done(results.violations));
"""


def serious_violations(page):
    """Gives a line for each serious or critical violation, in light and in dark mode. It leaves the page light."""
    if not page.run("return Boolean(window.axe)"):
        page.run(SCRIPT.read_text())
    lines = []
    for scheme in ["dark", "light"]:
        page.devtools("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        for violation in page.driver.execute_async_script(SCAN):
            if violation["impact"] in ["serious", "critical"]:
                lines += [
                    f"{scheme}: {violation['id']} at {node['target']}: {node['failureSummary']}"
                    for node in violation["nodes"]
                ]
    return lines
