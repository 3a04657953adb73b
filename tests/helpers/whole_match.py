"""A match from set-up to victory, as proof that an installation works."""


def play_a_match(visitor, home="/"):
    visitor.open(home).press("Starta match", "Dra scenario")
    assert visitor.scenario.strip()
    visitor.press("Misslyckades")
    for _tap in range(100):
        if visitor.result:
            break
        if "Svara" in visitor.buttons:
            visitor.tick("Fysiskt").press("Svara")
        ways_on = ("Vi besegrade en varelse", "Visa resultatet", "Nästa lags tur")
        visitor.press(next(label for label in ways_on if label in visitor.buttons))
    assert visitor.result in ("1", "2")
    assert max(visitor.scores) >= 12
    for asset in visitor.page.select("link[rel=stylesheet], script[src], img"):
        assert visitor.http.get(asset.get("href") or asset["src"]).status_code == 200
