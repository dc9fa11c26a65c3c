import json
import re
import subprocess
import urllib.request

import pytest
from gateway import reserve_port
from harness import ORDER, PATIENCE, ROOT, until


def demo(directory, settings, variables=None, **options):
    environment = {"PATH": "/usr/bin:/bin", "HOME": str(directory), "LISTEN": "127.0.0.1:0", "SETTINGS": str(settings)}
    return subprocess.Popen(ROOT / "Scripts/demo-web", env=environment | (variables or {}), cwd=ROOT, **options)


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


def test_the_demo_can_take_cards_through_the_stand_in(tmp_path):
    def ask(url, body=None):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, body) as reply:
            return reply.read().decode()

    log = tmp_path / "log"
    with open(log, "w") as output, reserve_port() as holder:
        address = f"127.0.0.1:{holder.getsockname()[1]}"
        variables = {"CARDS": "1", "LISTEN": address}
        process = demo(tmp_path, "Config/cupcaked.json", variables, stdout=output, stderr=output)
        try:
            until(lambda: "ready: http" in log.read_text() or process.poll() is not None)
            assert "stand-in for Stripe" in log.read_text() and process.poll() is None, log.read_text()
            until(lambda: "Test mode" in ask(f"http://{address}/"))
            order = json.loads(ask(f"http://{address}/api/orders", json.dumps(ORDER).encode()))["order"]
            url = json.loads(ask(f"http://{address}/api/orders/{order['id']}/checkout", b""))["url"]
            assert order["awaitingPayment"] and "This is not Stripe" in ask(url)
        finally:
            process.terminate()
            process.wait(PATIENCE)
