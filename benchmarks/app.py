"""How fast the application's pages are with many hands, and its memory. Run it on Linux from the project's root.

    python benchmarks/app.py HISTORY --hands 100000

The history's first 2,048 hands are imported and then copied, each copy with later dates and opponents of its own.
Every decision gets a made-up grade. Pages are drawn in Chromium, at rest and then while a flop is being solved.
"""

import json
import sqlite3
import statistics
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager, nullcontext
from itertools import islice
from pathlib import Path

import click
import numpy as np

from poker_advisor.coach.review.runner import engine_version
from poker_advisor.sources.histories.reader import read_histories
from poker_advisor.sources.histories.record import HandRecord
from poker_advisor.store.hands import FILE_NAME
from poker_advisor.store.ledger import GRADED, LedgerStore
from poker_advisor.store.ledger_rows import stored_part
from poker_advisor.store.plays import SEGMENT

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.web.browser import Page, chromium
from tests.web.running import running

BASE, REPEATS, IDLE_SECONDS = 2 * SEGMENT, 3, 3
PAGES = """results results?position=BTN&pot=single-raised hands hands?sort=pot hands?sort=net&page=100 hands?sort=loss
    hands?statistic=vpip hands?cards=TT%2B,AK&flop=b&texture=paired hands?board=A+K&reached=showdown&sort=net
    hands?since=2018-01-01&until=2100-01-01&site={site}&stakes={stakes}&table=3-6&min_pot=2&max_stack=200&result=won
    hands?preflop=r&turn=x&river=x&flop_players=heads-up hands?made=top+pair hands?draw=flush+draw hands?tag=a&note=b
    hands?opponent={name} hands?player={name}&statistic=vpip hands?spot=preflop.open.BB&grade=inaccuracy&sort=loss
    hand?site={site}&id={id}&list=sort%3Dpot statistics statistics?position=BB opponents opponents?name=1
    opponents?sort=vpip&min_hands=10 opponent?site={site}&name={name} leaks spots spots?street=flop
    spots?spot=preflop.open.BB tournaments study trainer progress import"""
_DRAW = """const [address, done] = arguments, main = document.querySelector("main"), began = performance.now();
    const title = () => main.offsetHeight && main.querySelector(".empty h2")?.textContent;  // After the layout.
    new MutationObserver((_, observer) => {
      observer.disconnect();
      done([title(), performance.now() - began]);
    }).observe(main, { childList: true });
    import("/static/address.js").then(({ go }) => go(address))"""


def fill(path, records, hands):
    copies = -(-hands // BASE)
    with LedgerStore(path) as store:
        store.add(records)
        store.ledger(engine_version())
        part = stored_part(store.after(0, BASE))
        days = int(np.ptp(part.hands["time"])) // 86_400 + 1
        with closing(sqlite3.connect(path)) as connection, connection:
            _copy_rows(connection, copies, days)
        rng, turns = np.random.default_rng(0), part.turns.copy()
        for copy in range(copies):
            assert store.add_part(part, store.after(copy * BASE, BASE), copy * BASE)
            turns["hand"], turns["grade"] = part.turns["hand"] + copy * BASE, 2 * (rng.random(len(turns)) < 0.15)
            turns["loss_bb"], turns["fault"], turns["hand_mix"], turns["range_mix"] = turns["grade"] / 4, 0, 33, 33
            graded = np.array([(copy * BASE + hand, True) for hand in range(BASE)], GRADED)
            store.add_grades(engine_version(), (copy + 1) * BASE, graded, turns)
            part.hands["id"] += BASE
            part.hands["time"] += days * 86_400
    return copies * BASE


def refreshed(path):
    """The hands of an earlier run, whose made-up grades are as good for this engine."""
    with LedgerStore(path) as store, store.transaction() as connection:
        connection.execute("UPDATE ledger_grades SET engine = ?1 WHERE engine != ?1", (engine_version(),))
        return len(store)


def _copy_rows(connection, copies, days):
    (players,) = connection.execute("SELECT max(id) FROM players").fetchone()
    own = "player IN (SELECT id FROM players WHERE own_hands AND id <= :players)"
    later = "strftime('%Y-%m-%dT%H:%M:%S', played_at, (:copy * :days) || ' days')"
    hands = {"id": "id + :copy * :base", "hand_id": "hand_id || '-' || :copy", "played_at": later}
    opponents = {"id": "id + :copy * :players", "name": "name || '-' || :copy"}
    plays = {"segment": "segment + :copy * :base / :segment", "hand": "hand + :copy * :base"}
    plays["player"] = f"player + :copy * :players * (NOT {own})"
    tables = {
        "hands": ("id <= :base", hands),
        "players": ("id <= :players AND NOT own_hands", opponents),
        "plays": ("segment <= :base / :segment AND hand <= :base", plays),
    }
    for table, (where, changed) in tables.items():
        columns = (changed.get(name, name) for _, name, *_ in connection.execute(f"PRAGMA table_info({table})"))
        values = {"base": BASE, "segment": SEGMENT, "players": players, "days": days}
        statement = f"INSERT INTO {table} SELECT {', '.join(columns)} FROM {table} WHERE {where}"
        connection.executemany(statement, (values | {"copy": copy} for copy in range(1, copies)))


@contextmanager
def solving(app):
    """One quick flop after another."""
    spot, done = app.call("own_spot", line="f-f-f-r2.5-f-c-Ks8h5h"), threading.Event()

    def work():
        while not done.is_set():
            spot["pot"] += 0.01 * (app.call("solve", **spot)["progress"] == 1)

    app.call("solve", **spot)
    (thread := threading.Thread(target=work)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def draw(page, address):
    """The median and the longest time from the click to the finished layout, in milliseconds."""
    times = []
    for _ in range(REPEATS):
        problem, elapsed = page.browser.execute_async_script(_DRAW, f"/{address}")
        assert problem != "This cannot be shown", page.text(".empty")
        times.append(round(elapsed))
    return statistics.median(times), max(times)


def idle_mb(app):
    time.sleep(IDLE_SECONDS)
    status = Path(f"/proc/{app.process.pid}/status").read_text()
    return round(int(status.split("VmRSS:")[1].split()[0]) / 1024)


@click.command(help=__doc__)
@click.argument("history", type=click.Path(exists=True, path_type=Path))
@click.option("--hands", type=click.IntRange(BASE), default=100_000)
@click.option(
    "--keep", type=click.Path(path_type=Path), help="A folder to build the database in, and to find it again."
)
def main(history, hands, keep):
    records = list(islice((each for each in read_histories([history]) if isinstance(each, HandRecord)), BASE))
    first = records[0]
    name = next(name for name in first.names.values() if name != first.hero)
    addresses = PAGES.format(site=first.site, id=first.hand_id, stakes=first.stakes, name=name).split()
    with nullcontext(keep) if keep else tempfile.TemporaryDirectory() as home:
        path = Path(home, FILE_NAME)
        count = refreshed(path) if path.exists() else fill(path, records, hands)
        with running(home) as app, chromium() as browser:
            app.wait_for_hands(count)
            at_start, page = idle_mb(app), Page(browser, app.origin)
            browser.get(app.url)
            page.settle()
            resting = [draw(page, address) for address in addresses]
            with solving(app):
                beside = [draw(page, address) for address in addresses]
            memory = {"hands": count, "at_start_mb": at_start, "after_every_page_mb": idle_mb(app)}
    print(f"{'ms: median, longest':<70}{'at rest':>15}{'while solving':>15}")
    for address, rest, busy in zip(addresses, resting, beside, strict=True):
        print(f"{address[:70]:<70}{rest!s:>15}{busy!s:>15}")
    print(json.dumps(memory))


if __name__ == "__main__":
    main()
