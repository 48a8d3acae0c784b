from tests.releases.surface.claims import holds


@holds("/me/", "/me/name/ name")
def test_renaming_myself(ada):
    assert ada.sends("/me/name/", name="Augusta").names() == {"Augusta"}
    assert "Augusta" in ada.page("/me/")


@holds(
    "/me/account/ current_password password username",
    "/sign-in/ password username",
    "/me/sign-out/",
)
def test_an_account(site, ada):
    account = {"username": "countess", "password": "the second of two"}
    ada.sends("/me/account/", username="lovelace", password="the first of two")
    assert ada.submit("/me/account/", **account).status_code == 400
    ada.sends("/me/account/", current_password="the first of two", **account)
    phone = site.browser(ada.code)
    assert phone.submit("/sign-in/", **account | {"password": "a guess"}).status_code == 400
    assert phone.sends("/sign-in/", **account).names() == {"Ada"}
    assert phone.sends("/me/sign-out/").names() == set()


@holds("/me/link/", "/link/<token>/", "/me/merge/")
def test_moving_to_a_device_and_merging_its_guest(ada, bo):
    link = ada.makes_link()
    assert "Ada" in bo.page(link)
    assert bo.sends(link).names() == {"Ada"}
    assert bo.sends("/me/merge/").names() == {"Ada", "Bo"}


@holds("/me/delete/")
def test_deleting_my_data(ada, bo, finished):
    bo.sends("/me/delete/")
    assert ada.record()["players"] == ["Ada", "Former player"]
