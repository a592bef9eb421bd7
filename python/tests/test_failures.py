import itertools
import os
import signal
import socket
import tempfile
import threading

import pandas as pd
import pytest
import wordburst


@pytest.fixture(autouse=True)
def nothing_is_left(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    children = []
    popen = wordburst.process.subprocess.Popen
    monkeypatch.setattr(wordburst.process.subprocess, "Popen", lambda *a, **k: children.append(popen(*a, **k)) or children[-1])
    yield
    assert not list(folder.iterdir())
    for child in children:
        with pytest.raises(ProcessLookupError):
            os.kill(child.pid, 0)


def test_a_failure_has_the_commands_message(tmp_path):
    with pytest.raises(wordburst.Error, match="absent.txt") as failure:
        wordburst.analyze(tmp_path / "absent.txt")
    assert not isinstance(failure.value, wordburst.UsageError)
    with pytest.raises(wordburst.Error, match='no column "body"'):
        wordburst.analyze(pd.DataFrame({"text": ["one"]}), field={"text": "body"})
    for nothing in ([], pd.DataFrame(), pd.DataFrame({"text": []})):
        with pytest.raises(wordburst.Error, match="no words|no evident column"):
            wordburst.analyze(nothing)


def test_a_wrong_option_ends_an_endless_text():
    with pytest.raises(wordburst.UsageError, match="--quotes must be one of"):
        wordburst.analyze(itertools.repeat("words"), quotes="maybe")
    with pytest.raises(TypeError, match="mincount"):
        wordburst.analyze(["words"], mincount=1)


def test_a_text_that_fails_part_way_gives_no_result(tmp_path):
    def parts():
        yield from itertools.repeat("one two three", 100_000)
        raise OSError("the disk has gone")

    with pytest.raises(OSError, match="the disk has gone"):
        wordburst.analyze(parts(), output=tmp_path / "beta.tsv")
    assert not list(tmp_path.iterdir())


def test_ctrl_c_ends_a_child_that_waits():
    """The address is of a listener that never answers. Only this process gets the signal."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connections = []

        def interrupt():
            connections.append(listener.accept()[0])
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

        earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=interrupt, daemon=True).start()
        with pytest.raises(KeyboardInterrupt):
            wordburst.analyze(f"kafka://127.0.0.1:{listener.getsockname()[1]}/posts")
        signal.signal(signal.SIGINT, earlier)
        connections[0].close()
