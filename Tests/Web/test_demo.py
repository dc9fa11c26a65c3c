import json
import re
import subprocess
import urllib.request

import pytest
from harness import PATIENCE, ROOT, until


def demo(directory, settings, **options):
    environment = {"PATH": "/usr/bin:/bin", "HOME": str(directory), "LISTEN": "127.0.0.1:0", "SETTINGS": str(settings)}
    return subprocess.Popen(ROOT / "Scripts/demo-web", env=environment, cwd=ROOT, **options)


@pytest.mark.parametrize(
    "settings, currency, first_products", [("", "GBP", ["Celebration cake"]), ("Config/cupcaked.json", "USD", [])]
)
def test_the_demo_has_orders_in_the_shop_that_it_is_given(tmp_path, settings, currency, first_products):
    log = tmp_path / "log"
    with open(log, "w") as output:
        process = demo(tmp_path, settings, stdout=output, stderr=output)
    try:
        until(lambda: "ready: http" in log.read_text() or process.poll() is not None)
        found = re.search(r"token is (\S+)\. .*ready: (http\S+)", log.read_text(), re.DOTALL)
        assert found, log.read_text()
        request = urllib.request.Request(found[2] + "api/orders", headers={"Authorization": f"Bearer {found[1]}"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            orders = json.load(reply)["orders"]
        assert [order["currency"] for order in orders] == [currency] * 6
        [first] = [order for order in orders if order["number"] == 1]
        assert [item["product"] for item in first["items"] if "product" in item] == first_products
        assert bool(first.get("clashes")) == bool(first_products)
    finally:
        process.terminate()
        process.wait(PATIENCE)


@pytest.mark.parametrize("text, words", [('{"cluster": {}}', "sample orders"), ('{"menu": 1}', "menu")])
def test_the_demo_stops_at_settings_that_it_cannot_use(tmp_path, text, words):
    (tmp_path / "settings.json").write_text(text)
    process = demo(tmp_path, tmp_path / "settings.json", stderr=subprocess.PIPE, text=True)
    assert words in process.communicate(timeout=PATIENCE)[1] and process.returncode == 78
