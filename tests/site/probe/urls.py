from django.http import JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import include, path


def seen(request):
    client = request.META["REMOTE_ADDR"]
    return JsonResponse({"client": client, "scheme": request.scheme, "token": get_token(request)})


def broken(request, rest):
    raise RuntimeError(f"Broken at {request.path}")


def forgetful(request):
    return render(request, "web/field.html")


urlpatterns = [
    path("forgetful/", forgetful),
    path("seen/", seen),
    path("broken/<path:rest>", broken),
    path("", include("tenk_site.urls")),
]
