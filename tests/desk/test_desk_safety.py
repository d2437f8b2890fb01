"""Who may ask the desk for what, and what its answers give away."""

import logging
from threading import Thread

import httpx
import pytest
from starlette.responses import PlainTextResponse
from starlette.routing import Route
from starlette.testclient import TestClient
from support.served import desk_client, paired_event

from swissopt.desk.app import application
from swissopt.desk.listener import Listener
from swissopt.desk.safety import Allowances, Guard, Policy, Rate, is_loopback, is_numeric
from swissopt.desk.screen import all_screens

FOREIGN = [
    {"Host": "example.org"},
    {"Host": "127.0.0.1.example.org"},
    {"Origin": "http://example.org"},
    {"Origin": "http://127.0.0.1:81"},
    {"Origin": "null"},
    {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"},
    {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "empty"},
]


@pytest.fixture(scope="module")
def event(tmp_path_factory):
    return paired_event(tmp_path_factory.mktemp("events") / "spring", 6)


def every_route():
    return [
        (method, f"{'e/spring/' if screen.per_event else ''}{path}")
        for screen in all_screens()
        for method, path, _ in screen.routes
    ] + [("GET", "e/spring/version"), ("GET", "static/desk.js")]


def test_no_route_answers_without_the_secret_or_gives_it_away(event):
    client = desk_client(event)
    for method, path in every_route():
        for start in ("/", "/secreT/", "/secrets/", "/μυστικό/"):
            answer = client.request(method, f"http://127.0.0.1{start}{path}")
            assert answer.status_code == 404
            assert "secret" not in answer.text + str(answer.headers)


@pytest.mark.parametrize("headers", FOREIGN, ids=str)
def test_no_route_answers_another_site_even_with_the_secret(event, headers):
    client = desk_client(event)
    for method, path in every_route():
        assert client.request(method, f"http://127.0.0.1/secret/{path}", headers=headers).status_code == 403


def test_another_site_may_link_to_a_page_but_not_post_to_it(event):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert desk_client(event).get("version", headers=link).status_code == 200
    assert desk_client(event).post("version", headers=link).status_code == 403


@pytest.mark.parametrize("path", ["version", "nothing", "http://127.0.0.1/wrong"])
def test_every_answer_forbids_outside_scripts_frames_and_referrers(event, path):
    headers = desk_client(event).get(path).headers
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "frame-ancestors 'self'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert (headers["referrer-policy"], headers["cache-control"]) == ("same-origin", "no-store")


def test_no_address_leads_out_of_the_served_folder(tmp_path):
    paired_event(tmp_path / "outer", 8)
    paired_event(tmp_path / "outer" / "events" / "one", 8)
    paired_event(tmp_path / "outer" / "events" / "two", 8)
    many, one = desk_client(tmp_path / "outer" / "events"), desk_client(tmp_path / "outer" / "events" / "one")
    assert many.get("e/two/version").status_code == 200
    assert one.get("http://127.0.0.1/secret/e/two/version").status_code == 404
    for name in ("%2e%2e", "%2e%2e%2f%2e%2e%2fouter", "..%5c", "one%00"):
        assert many.get(f"e/{name}/version").status_code == 404
    assert many.get("static/%2e%2e/app.py").status_code == 404


def small_app(burst=100):
    async def echo(request):
        return PlainTextResponse(await request.body(), headers={"Cache-Control": "max-age=5"})

    def fail(request):
        raise KeyError(request.url.path)

    routes = [Route("/hush/echo", echo, methods=["POST"]), Route("/hush/fail", fail)]
    return Guard(application(routes, None), Policy(is_loopback, 10, Rate(0, burst), "hush"))


def test_a_body_past_the_limit_is_refused_whether_or_not_it_says_its_length():
    client = TestClient(small_app(), base_url="http://127.0.0.1/hush/")
    assert client.post("echo", content=b"x" * 10).headers["cache-control"] == "max-age=5"
    assert client.post("echo", content=b"x" * 11).status_code == 413
    assert client.post("echo", content=iter([b"x" * 6] * 2)).status_code == 413


def test_too_many_requests_are_refused_and_strangers_do_not_count():
    client = TestClient(small_app(burst=2), base_url="http://127.0.0.1/")
    assert {client.post("wrong/echo").status_code for _ in range(5)} == {404}
    assert [client.post("hush/echo").status_code for _ in range(3)] == [200, 200, 429]


def test_each_client_has_its_own_allowance_which_grows_back_up_to_the_burst():
    now = [0.0]
    allowances = Allowances(Rate(per_second=1, burst=2), lambda: now[0])
    assert [allowances.take(client) for client in "aaab"] == [True, True, False, True]
    now[0] = 60
    assert [allowances.take(client) for client in "aaa"] == [True, True, False]


def test_the_shared_listener_knows_hosts_only_by_number():
    assert is_numeric("192.168.1.20")
    assert not any(map(is_numeric, ["example.org", "192.168.1.20.example.org", ""]))


def test_a_fault_shows_no_traceback_and_logs_no_secret(caplog):
    listener = Listener(small_app(), "127.0.0.1", 0)
    thread = Thread(target=listener.run)
    with caplog.at_level(logging.ERROR):
        thread.start()
        try:
            answer = httpx.get(f"http://127.0.0.1:{listener.port}/hush/fail", trust_env=False)
        finally:
            listener.stop()
            thread.join()
    assert (answer.status_code, answer.text[:20]) == (500, "The desk met a fault")
    assert "KeyError at test_desk_safety.py" in caplog.text
    assert "hush" not in caplog.text
    assert "Traceback" not in caplog.text
