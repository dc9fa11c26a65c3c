"""The notifier against a real Postfix, which takes mail on loopback and has no service that could pass it on."""

import os
import re
import shutil
import subprocess
import tempfile

import pytest
from cluster_tools import free_port
from harness import PATIENCE, ROOT, Program, until

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="Postfix starts only as root")

PACKAGE = (ROOT / ".build/postfix").resolve()
# No queue manager and no delivery agent, so a message that is accepted stays in the incoming queue.
SERVICES = """\
127.0.0.1:{port} inet n - n - - smtpd
cleanup unix n - n - 0 cleanup
rewrite unix - - n - - trivial-rewrite
proxymap unix - - n - - proxymap
postlog unix-dgram n - n - 1 postlogd
"""
# None of these checks looks a name up.
SETTINGS = """\
compatibility_level = 3.6
daemon_directory = {package}/usr/lib/postfix/sbin
shlib_directory = {package}/usr/lib/postfix
meta_directory = {directory}
queue_directory = {directory}/queue
data_directory = {directory}/data
import_environment = MAIL_CONFIG LD_LIBRARY_PATH
maillog_file = /dev/stdout
mail_owner = daemon
setgid_group = mail
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
myhostname = mail.example.com
mydestination = example.com
mynetworks =
alias_maps =
local_recipient_maps = inline:{{hello=1, ann=1, bob=1}}
smtpd_peername_lookup = no
smtpd_client_connection_count_limit = 0
smtpd_error_sleep_time = 0
smtpd_helo_restrictions = reject_non_fqdn_helo_hostname
smtpd_reject_unlisted_sender = yes
smtpd_relay_restrictions = reject_unauth_destination
in_flow_delay = 0
"""


class Postfix(Program):
    def __init__(self, directory):
        super().__init__(directory)
        port = free_port()
        self.url = f"smtp://127.0.0.1:{port}"
        self.environment |= {"MAIL_CONFIG": directory, "LD_LIBRARY_PATH": f"{PACKAGE}/usr/lib/postfix"}
        self.directory.chmod(0o755)
        for name in ["data", "queue/pid", "queue/private", "queue/public", "queue/incoming"]:
            (self.directory / name).mkdir(parents=True)
            shutil.chown(self.directory / name, "daemon")
        for name, text in ("master.cf", SERVICES), ("main.cf", SETTINGS):
            (self.directory / name).write_text(text.format(port=port, package=PACKAGE, directory=directory))
            # Postfix waits for a file that has only just been written.
            os.utime(self.directory / name, (0, 0))

    def start(self):
        # When it stops it signals its whole process group, so it gets one of its own.
        self.spawn([PACKAGE / "usr/lib/postfix/sbin/master", "-d"], start_new_session=True)
        return self.wait_until_ready(lambda: "daemon started" in self.log)

    def recipients(self):
        files = [path for path in (self.directory / "queue/incoming").iterdir() if os.access(path, os.X_OK)]
        command = [PACKAGE / "usr/sbin/postcat", "-e", *files]
        envelopes = files and subprocess.check_output(command, env=self.environment, text=True, timeout=PATIENCE)
        return sorted(re.findall(r"^recipient: (.*)", envelopes or "", re.MULTILINE))


@pytest.fixture
def postfix():
    with tempfile.TemporaryDirectory(prefix="postfix-") as directory:
        server = Postfix(directory)
        try:
            yield server.start()
        finally:
            server.stop()


def test_it_greets_with_the_senders_domain_and_drops_only_mail_to_nobody(notifier, daemon, postfix):
    notifier.configure(email={"url": postfix.url, "from": "hello@example.com"}).start()
    for address in ["nobody@example.com", "someone@elsewhere.example", "ann@example.com", "bob@example.com"]:
        daemon.place(email=address)
    until(lambda: notifier.behind() == {"notify-email": 0})
    assert postfix.recipients() == ["ann@example.com", "bob@example.com"]
    nobody, elsewhere = notifier.stuck()
    assert nobody["dropped"] and "550 5.1.1" in nobody["reason"]
    assert elsewhere["retryAt"] and "554 5.7.1" in elsewhere["reason"]


@pytest.mark.parametrize(
    "path, sender, words",
    [
        ("", "helo@example.com", "refused the sender (550 5.1.0); check email.from"),
        ("/till", "hello@example.com", "refused the greeting or an address (504 5.5.2)"),
    ],
)
def test_a_refused_sender_or_greeting_is_named_and_the_mail_is_kept(notifier, daemon, postfix, path, sender, words):
    notifier.configure(email={"url": postfix.url + path, "from": sender}).start()
    daemon.place(email="ann@example.com")
    [problem] = until(lambda: daemon.ok("status")["problems"])
    assert words in problem
    assert " rejected: " in notifier.run("--test", "email").stderr
    assert notifier.stop() == 0
    notifier.configure(email={"url": postfix.url, "from": "hello@example.com"}).start().catch_up()
    assert postfix.recipients() == ["ann@example.com"]
