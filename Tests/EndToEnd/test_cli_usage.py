"""Help, wrong usage, and finding the daemon."""

import os
import re
import shlex
import shutil
import subprocess

import pytest
from cli_tools import Running, complaint, output
from harness import BIN, PATIENCE, ROOT


def section(text, title):
    return match[1] if (match := re.search(rf"^{title}:\n((?: .*\n)+)", text, re.MULTILINE)) else ""


def every_help(shop, path=()):
    text = output(shop, *path, "--help")
    yield path, text
    for name in re.findall(r"^  (\S+)", section(text, "Commands"), re.MULTILINE):
        if name != "help":
            yield from every_help(shop, (*path, name))


def test_every_command_has_help_and_examples_that_parse(shop):
    pages = dict(every_help(shop))
    assert {("order", "place"), ("kitchen", "work"), ("keys", "revoke"), ("favorites", "import")} <= pages.keys()
    examples = set()
    for path, text in pages.items():
        name = " ".join(("cupcake", *path))
        assert text.startswith(f"Usage: {name} ")
        assert name in section(text, "Examples"), name
        assert max(map(len, text.splitlines())) <= 80, name
        examples |= set(section(text, "Examples").replace("\\\n", "").splitlines())
    for example in examples:
        words = shlex.split(re.split(r" [|>] |\)$| -- ", example)[0])
        # With --help the words are still read, and an unknown command or option is refused.
        output(shop, "--help", *words[words.index("cupcake" if "cupcake" in words else "<(cupcake") + 1 :])


def test_version_and_help_command(shop):
    assert re.fullmatch(r"cupcake \d+\.\d+\.\d+\n", output(shop, "--version"))
    assert output(shop, "help", "order", "place") == output(shop, "order", "place", "-h")


@pytest.mark.parametrize(
    "words, advice",
    [
        ("ordr", "did you mean order?"),
        ("order plcae", "did you mean place?"),
        ("place", "did you mean order place?"),
        ("order place --quantiy 3", "did you mean --quantity?"),
        ("order place --quantity many", "must be a whole number"),
        ("order place --name", "--name needs a value"),
        ("order place --file x --zip 1", "cannot be used together"),
        ("order show", "ORDER is missing"),
        ("order update 1 redy", "did you mean ready?"),
        ("order list --due 03/01/2030", "YYYY-MM-DD"),
        ("menu --timeout 0", "--timeout must be"),
        ("menu --endpoint nowhere", "ipc://PATH or tcp://HOST:PORT"),
        ("kitchen", "name one of the commands"),
        ("kitchen work -- no-such-program", "there is no program"),
        ("sandwiches add Club", "--ingredients"),
        ("favorites watch --all --user a", "cannot be used together"),
    ],
)
def test_wrong_usage_says_what_was_meant(shop, words, advice):
    assert advice in complaint(shop, *words.split(), status=2)


def test_global_options_stand_before_or_after_the_command(daemon):
    options = ["--json", "--endpoint", daemon.endpoint]
    before = output(daemon, *options, "menu", CUPCAKE_ENDPOINT="")
    assert before == output(daemon, "menu", *options, CUPCAKE_ENDPOINT="")
    assert before.startswith('{"ok":true,"menu":')


@pytest.mark.skipif(os.path.exists("/run/cupcaked"), reason="this machine runs the service")
def test_with_no_daemon_it_says_where_it_looked(shop):
    message = complaint(shop, "menu", status=3, CUPCAKE_ENDPOINT="")
    assert f"{shop.directory}/.local/state/cupcaked/requests.sock" in message
    assert "/run/cupcaked/requests.sock" in message
    assert "systemctl start cupcaked" in message


def test_a_dead_daemons_socket_is_no_daemon(daemon):
    daemon.kill()
    assert f"no daemon answers at {daemon.endpoint}" in complaint(daemon, "menu", "--timeout", 600, status=3)


def test_the_feed_is_not_mistaken_for_a_silent_daemon(daemon):
    message = complaint(daemon, "menu", "--endpoint", daemon.feed, "--timeout", 600, status=3)
    assert "not a daemon's request socket" in message


@pytest.mark.skipif(os.geteuid() != 0, reason="it takes root to become another user")
def test_someone_outside_the_sockets_group_is_told_to_join_it(daemon):
    program = shutil.copy(BIN / "cupcake", daemon.directory)
    daemon.directory.chmod(0o755)
    shutil.chown(daemon.directory / "requests.sock", group="users")
    (daemon.directory / "requests.sock").chmod(0o770)
    command = [program, "menu", "--endpoint", daemon.endpoint]
    result = subprocess.run(
        command, env=daemon.environment, user=65534, group=65534, extra_groups=[], capture_output=True, text=True
    )
    assert result.returncode == 3
    assert "join the group users (sudo adduser nobody users)" in result.stderr


def test_a_watch_ends_quietly_with_its_reader(daemon):
    with Running(daemon, ["favorites", "watch"], {}, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as watch:
        assert watch.stdout.readline()
        watch.stdout.close()
        watch.wait(PATIENCE)
        with watch.stderr:
            assert watch.stderr.read() == b""


@pytest.mark.parametrize(
    "line, offer",
    [
        ("cupcake kitchen sh", "sheet"),
        ("cupcake resorts list --size la", "large"),
        ("cupcake resorts list --size=la", "large"),
        ("cupcake --endpoint tcp://host:5555 kitchen sh", "sheet"),
        ("cupcake --endpoint=tcp://[::1]:5555 ki", "kitchen"),
        ("cupcake order update --endpoint ipc:///run/a=b.sock 1 rea", "ready"),
        ("cupcake --endpoint tcp://host:ki", ""),
    ],
)
def test_bash_completes_commands_and_values(shop, line, offer):
    words = re.findall(r"[:=]+|[^:= ]+", line)  # As bash splits a line for completion.
    call = f'COMP_WORDS=({shlex.join(words)}); COMP_CWORD={len(words) - 1}; _cupcake; echo "${{COMPREPLY[@]}}"'
    script = output(shop, "completions", "bash")
    assert subprocess.check_output(["bash", "-c", script + call], text=True) == offer + "\n"


def test_both_programs_see_their_arguments_under_a_library_that_sets_a_variable(shop):
    library = shop.directory / "setenv.so"
    source = '#include <stdlib.h>\n__attribute__((constructor)) void set(void) { setenv("PRELOADED", "1", 1); }'
    command = ["clang", "-shared", "-fPIC", "-x", "c", "-", "-o", library]
    subprocess.run(command, input=source, text=True, check=True)
    # The library must start before Swift's runtime, as it does in a release build, which has the runtime linked in.
    # A debug build loads the runtime, so all of that is preloaded too. The last library listed starts first.
    runtime = re.findall(r"/\S+/libswift\S+", subprocess.check_output(["ldd", BIN / "cupcake"], text=True))
    preload = {"LD_PRELOAD": ":".join([*runtime, str(library)])}
    assert output(shop, "--version", **preload).startswith("cupcake ")
    assert "unknown command ''" in complaint(shop, "order", "", status=2, **preload)
    shop.start(**preload)
    assert shop.data.exists()


def test_the_demo():
    environment = os.environ | {"CUPCAKE_BIN": str(BIN)}
    text = subprocess.check_output(ROOT / "Scripts/demo", env=environment, text=True, timeout=PATIENCE)
    for part in ["$ cupcake order place", "Placed order 1.", '"totalCents": 3700', "--zip: ", '"event":"added"']:
        assert part in text
