SECRET_KEY = "x"
INSTALLED_APPS = ["games", "games.rules"]
