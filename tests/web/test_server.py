"""The real server: who is let in, what it takes, and what survives it."""

import json
import socket
import zipfile

import pytest

from poker_advisor.app.browser.intake import MAX_UPLOAD_MB
from tests.sources.histories.generated import history
from tests.sources.histories.samples import POKERSTARS, one_hand
from tests.web.running import running

HAND = {"site": "pokerstars", "id": one_hand(POKERSTARS).hand_id}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with running(tmp_path_factory.mktemp("home")) as app:
        yield app


def test_only_the_token_or_its_cookie_is_let_in(app):
    assert app.host.startswith("127.0.0.1:")
    for path in ("/", "/?token=wrong", "/?token=%C3%A9", "/static/app.js", "/download/csv"):
        assert app.request(path).status == 403
    assert app.request("/api/games", "{}").status == 403
    first = app.request(f"/?{app.key}")
    cookie, *flags = first.headers["Set-Cookie"].split("; ")
    assert first.status == 200 and {"HttpOnly", "SameSite=Strict"} <= set(flags)
    assert "default-src 'self'" in first.headers["Content-Security-Policy"]
    assert app.request("/api/games", "{}", Cookie=cookie, Origin=app.origin).status == 200


@pytest.mark.parametrize(
    "headers",
    [{"Host": "other.test"}, {"Origin": "http://other.test"}, {"Origin": "null"}, {"Sec_Fetch_Site": "same-site"}],
)
def test_another_host_or_origin_is_refused_even_with_the_token(app, headers):
    response = app.request(f"/api/games?{app.key}", "{}", **headers)
    assert (response.status, response.headers["Set-Cookie"]) == (403, None)


@pytest.mark.parametrize(
    ("call", "body", "status", "word"),
    [
        ("results", "{", 400, "not JSON"),
        ("results", '{"cards": "AKx"}', 400, "akx"),
        ("results", '{"since": "2025-02-30"}', 400, "2025-02-30"),
        ("hand_list", '{"board": "A K Z"}', 400, "not a board"),
        ("hand_list", '{"min_pot": "much"}', 400, "min_pot"),
        ("hand_list", '{"statistic": "luck"}', 400, "luck"),
        ("hand", '{"site": "888", "id": "1"}', 400, "No hand 1"),
        ("follow", '{"path": "nowhere"}', 400, "no folder"),
        ("nothing", "{}", 404, "no such call"),
    ],
)
def test_a_bad_question_gets_one_error_that_names_the_cause(app, call, body, status, word):
    response = app.request(f"/api/{call}?{app.key}", body)
    assert response.status == status and word in json.loads(response.content)["error"]


def test_only_the_applications_own_files_are_served(app):
    assert app.request(f"/static/../routes.py?{app.key}").status == 404


def test_an_upload_past_the_limit_is_refused_unread_and_one_cut_short_leaves_nothing(home):
    with running(home) as app:
        address = f"/api/upload?name=../a.txt&{app.key}"
        assert app.request(address, b"", Content_Length=str((MAX_UPLOAD_MB << 20) + 1)).status == 413
        with socket.create_connection(app.host.split(":")) as cut:
            head = f"POST {address} HTTP/1.1\r\nHost: {app.host}\r\nContent-Length: 999999\r\n\r\n"
            cut.sendall((head + history(5, first=100)).encode())
            app.wait(lambda: any((home / "dropped").glob("*")))
        app.wait(lambda: not any((home / "dropped").glob("*")))
        assert app.request(address, (history(3) + POKERSTARS[:400]).encode()).status == 200
        app.wait_for_hands(3)
        (skip,) = app.call("sources")["skips"]
        assert skip["file"] == "_a.txt" and skip["line"] > 1 and not any((home / "dropped").glob("*"))


def test_a_followed_folder_is_read_as_it_grows_also_after_a_restart(home, tmp_path):
    (tmp_path / "a.txt").write_text(history(4), "utf-8")
    with running(home) as app:
        app.call("follow", path=f' "{tmp_path}" ')
        app.wait_for_hands(4)
        (tmp_path / "a.txt").write_text(history(6), "utf-8")
        app.wait_for_hands(6)
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("b.txt", history(2, first=50))
    with running(home) as app:
        app.wait_for_hands(8)
        assert app.call("sources")["read"]["duplicates"] == 0  # The first file was not read again.


def test_notes_survive_a_kill_and_a_new_database_and_the_address_survives_a_restart(home, poker_live, tmp_path):
    (tmp_path / "a.txt").write_text(POKERSTARS, "utf-8")
    poker_live("import", tmp_path)
    with running(home) as first:
        cookie = first.request(f"/?{first.key}").headers["Set-Cookie"].split("; ")[0]
        first.call("note_hand", **HAND, note="=1+1", tags=["thin ", "", "thin"])
        first.call("note_player", site="pokerstars", name="Ann", note="limps")
        assert json.loads(poker_live("app", "--no-browser", "--json", "--page", "leaks").stdout) == {
            "url": f"{first.origin}/leaks?{first.key}"
        }
        first.process.kill()
    for file in home.glob("hands.sqlite*"):
        file.unlink()
    (tmp_path / "0.txt").write_text(history(3), "utf-8")
    poker_live("import", tmp_path)
    with running(home) as second:
        second.wait_for_hands(4)
        hand = second.call("hand", **HAND)
        assert (hand["note"], hand["tags"], hand["player_notes"]) == ("=1+1", ["thin"], {"Ann": "limps"})
        assert second.request(f"/download/csv?tag=thin&{second.key}").content.decode().endswith(",thin,'=1+1\r\n")
        assert second.host == first.host and second.request("/", Cookie=cookie).status == 200
        assert second.request(f"/?{first.key}").status == 403
        second.call("quit")
        assert second.process.wait(30) == 0
