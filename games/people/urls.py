from django.urls import include, path

from games.people.views import me, signing_in

my_urls = [
    path("", me.me, name="me"),
    path("name/", me.rename, name="rename"),
    path("forget-rules/", me.forget_rules, name="forget_rules"),
    path("account/", me.set_account, name="set_account"),
    path("link/", me.make_link, name="make_link"),
    path("key/", me.make_key, name="make_key"),
    path("no-key/", me.decline_key, name="decline_key"),
    path("merge/", me.merge, name="merge"),
    path("sign-out/", me.sign_out, name="sign_out"),
    path("come-back/", me.come_back, name="come_back"),
    path("dismiss/", me.dismiss_notice, name="dismiss_notice"),
    path("delete/", me.delete, name="delete_me"),
]

urlpatterns = [
    path("me/", include(my_urls)),
    path("sign-in/", signing_in.sign_in, name="sign_in"),
    path("link/<slug:token>/", signing_in.follow_link, name="link"),
    path("link/<slug:token>/host/", signing_in.follow_hosts_link, name="hosts_link"),
]
