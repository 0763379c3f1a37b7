from tests.friends.steps import ADA, play_out
from tests.support.firefox import Firefox
from tests.support.pocket_friends import invite


def test_chromium_and_firefox_play_a_game(site, new_phone, tmp_path):
    ada = new_phone(scripts=ADA).open(site.url)
    with Firefox(tmp_path) as guest:
        guest.open(invite(ada))
        guest.find("[data-action=spit]")
        play_out(ada, guest)
        guest.find("[data-phase=over]")
        ada.sees_phase("over")
        guest.open(f"{site.url}?/players")
        assert "Ada" in guest.find(".history li")
        assert guest.faults == []
