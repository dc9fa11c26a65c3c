"""Holds the stand-in to what Stripe publishes, since the tests of cards are worth only as much as it is."""

import json

import pytest
import stripe
from harness import OUTSIDE_DATA
from stripe_stand_in import TEST_KEY

PRICE = {"currency": "usd", "unit_amount": 450, "product_data": {"name": "A"}}
SESSION = {
    "mode": "payment",
    "success_url": "http://127.0.0.1/back",
    "cancel_url": "http://127.0.0.1/back",
    "line_items": [{"quantity": 2, "price_data": PRICE}],
}


@pytest.fixture
def api(stand_in):
    return stripe.StripeClient(TEST_KEY, base_addresses={"api": stand_in.url}, max_network_retries=0).v1


def test_the_official_library_pays_refunds_and_lists(api, stand_in):
    paid, left = api.checkout.sessions.create(SESSION), api.checkout.sessions.create(SESSION)
    assert isinstance(paid, stripe.checkout.Session) and (paid.status, paid.amount_total) == ("open", 900)
    stand_in.pay(paid.url)
    paid = api.checkout.sessions.retrieve(paid.id)
    assert (paid.status, paid.payment_status) == ("complete", "paid")
    assert api.checkout.sessions.expire(left.id).status == "expired" and stand_in.pay(left.url) is None
    with pytest.raises(stripe.InvalidRequestError):
        api.checkout.sessions.expire(paid.id)

    refunds = [api.refunds.create({"payment_intent": paid.payment_intent, "amount": 300}).id for _ in range(3)]
    with pytest.raises(stripe.InvalidRequestError):
        api.refunds.create({"payment_intent": paid.payment_intent, "amount": 1})
    listed = api.refunds.list({"payment_intent": paid.payment_intent, "limit": 2}).data
    assert [refund.id for refund in listed] == refunds[:0:-1]
    events = api.events.list({"types": ["refund.created"], "limit": 1, "starting_after": stand_in.events[-1]["id"]})
    assert events.has_more and events.data[0].data.object.id == refunds[1]


@pytest.mark.parametrize(
    "change, named",
    [
        ({"payment_method_types": ["card"]}, "payment_method_types"),
        ({"adaptive_pricing": {"enable": False}}, r"adaptive_pricing\[enable\]"),
        ({"line_items": [{"price_data": {"product_data": {"title": "A"}}}]}, "title"),
        ({"expires_at": 1}, "30 minutes"),
    ],
)
def test_it_refuses_what_the_library_does_not_know(api, change, named):
    with pytest.raises(stripe.InvalidRequestError, match=named):
        api.checkout.sessions.create(SESSION | change)


def test_a_key_replays_its_first_result_and_needs_the_same_parameters(api, stand_in):
    first = api.checkout.sessions.create(SESSION, {"idempotency_key": "a"})
    assert api.checkout.sessions.create(SESSION, {"idempotency_key": "a"}).id == first.id
    with pytest.raises(stripe.IdempotencyError):
        api.checkout.sessions.create(SESSION | {"client_reference_id": "b"}, {"idempotency_key": "a"})
    for stand_in.fault in [lambda _: "500", lambda _: None]:
        with pytest.raises(stripe.APIError):
            api.checkout.sessions.create(SESSION, {"idempotency_key": "b"})


@pytest.mark.skipif(not (OUTSIDE_DATA / "stripe-objects.json").exists(), reason="needs stripe-objects.json")
def test_its_objects_have_the_members_of_stripes_own_samples(api, stand_in):
    samples = json.loads((OUTSIDE_DATA / "stripe-objects.json").read_text())
    session = stand_in.pay(api.checkout.sessions.create(SESSION).url)
    for item in [session, stand_in.refund_in_dashboard(session, 1), stand_in.dispute(session), stand_in.events[0]]:
        assert set(samples[item["object"]]) - set(item) == set(), item["object"]
