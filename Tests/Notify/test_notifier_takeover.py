import signal

from cluster_tools import leader_and_standby
from harness import until
from notifier import Notifier


def test_the_notifier_finds_the_leader_and_goes_on_from_its_cursor_after_a_takeover(receiver):
    with leader_and_standby() as (leader, standby):
        notifier = Notifier(leader).configure(receiver.settings())
        notifier.start("--endpoint", f"{standby.tcp},{leader.tcp}")
        try:
            leader.place()
            notifier.catch_up()
            assert leader.stop() == 0
            standby.wait_to_lead().place()
            until(lambda: len(receiver.accepted()) > 1)
            assert [body["data"]["number"] for body in receiver.accepted()] == [1, 2]
        finally:
            notifier.stop(signal.SIGKILL)
