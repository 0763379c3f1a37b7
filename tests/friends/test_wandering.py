"""A host who is somewhere else is led back to their guest, and a guest keeps the result without them."""

from playwright.sync_api import expect

from tests.friends.steps import ADA, BO, are_seated, begin, is_told
from tests.support.family import resign
from tests.support.pocket_friends import invite


def test_a_killed_host_is_back_at_the_table_and_the_guests_result_outlasts_them(site, new_phone):
    phone = new_phone(scripts=ADA)
    ada = phone.open(site.url)
    invite(ada)
    # The browser's own way to share a page passes on its address.
    address = ada.page.url
    # Reading them waits for their last write.
    assert ada.settings["inviting"]
    phone.kill()
    bo = new_phone(scripts=BO).open(address)
    ada = phone.open(site.url)
    are_seated(ada, bo)

    begin(ada, bo)
    resign(ada, "Ada")
    bo.sees("You win!")
    phone.close()
    is_told(bo, "waiting")
    bo.page.get_by_role("link", name="Review").click()
    bo.page.reload()
    expect(bo.page.locator(".review")).to_contain_text("Bo wins")


def test_a_host_who_has_made_a_second_table_is_led_to_the_guest_at_the_first(site, new_phone):
    ada = new_phone(scripts=ADA).open(site.url)
    first = invite(ada)
    ada.page.go_back()
    assert invite(ada) != first
    bo = new_phone(scripts=BO).open(first)
    bo.sees("is not at the table just now")
    ada.page.get_by_role("link", name="Back to your guests").click()
    are_seated(ada, bo)
