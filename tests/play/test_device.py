"""Both games share the device's memory. Ishavsspelet's start page shows it here."""


def start(visitor):
    return visitor.open("/ishavsspelet").press("Starta spelet").response.url.path


def offered(visitor):
    return [link["href"] for link in visitor.open("/ishavsspelet").page.select(".running a")]


def test_a_new_game_is_warned_of_and_leaves_the_old_one_reachable(visitor):
    assert not visitor.open("/ishavsspelet").page.select("#replaces")
    first = start(visitor)
    button = visitor.open("/ishavsspelet").page.select_one(".setup button.primary")
    assert "pågår" in visitor.page.find(id=button["aria-describedby"]).text
    second = start(visitor)
    assert offered(visitor) == [second, first]
    visitor.open(first)
    assert offered(visitor) == [first, second]


def test_a_finished_game_does_not_displace_the_running_one(visitor, new_visitor):
    elsewhere = new_visitor()
    finished = [start(visitor), start(elsewhere)]
    for device in (visitor, elsewhere):
        device.press("Avsluta spelet")
    running = start(visitor)
    for address in finished:
        assert visitor.open(address).result
        assert offered(visitor) == [running]
        assert running.endswith(visitor.http.cookies["ishav"])


def test_a_dismissed_game_is_not_offered_until_it_is_opened_again(visitor):
    first, second = start(visitor), start(visitor)
    undo = visitor.open("/ishavsspelet").press("Dölj").page.select_one(".notice a")["href"]
    assert offered(visitor) == [first]
    visitor.open(undo)
    assert offered(visitor) == [second, first]


def test_the_four_latest_are_kept(visitor):
    games = [start(visitor) for _game in range(5)]
    assert offered(visitor) == games[:0:-1]


def test_the_cookie_of_release_1_0_0_is_read_and_a_broken_one_is_ignored(visitor, new_visitor):
    game, old = start(visitor), new_visitor()
    old.http.cookies.update({"ishav": game.rpartition("/")[2], "ishav_earlier": "..x.%00"})
    assert offered(old) == [game]
