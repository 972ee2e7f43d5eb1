import json

from pytest_unixbench.kit import Dice, remember, write


def events(secret):
    """The same events on each call, apart from what `secret` makes of the secret values."""
    dice = Dice()
    for number in range(240):
        user, hidden = dice.logins(1)[0], secret(dice.token())
        login = {"user": user, "password": secret(f'{dice.word()}"{dice.token(6)}\\')}
        delivery = {"order_id": dice.getrandbits(62) | 1, "auth": {"api_key": hidden}}
        details = [
            {"type": "login", "form": login, "remember": False},
            {"type": "request", "headers": {"Token": hidden, "Accept": "*/*"}, "body": None},
            {"type": "usage", "token_count": dice.randint(1, 900), "password_changed": True},
            {
                "type": "sync",
                "accounts": [{"name": name, "API_KEY": hidden} for name in dice.words(2)],
            },
            {"type": "webhook", "body": json.dumps(delivery)},
            {
                "type": "note",
                "body": f"[queued] {user} asked for a new password",
                "fields": ["token"],
            },
            {"type": "pin", "user": user, "password": secret(dice.randint(1000, 9999))},
            {"type": "refresh", "token": secret({"value": dice.token(), "ttl": 3600})},
            {"type": "batch", "payload": json.dumps([login, {"user": "Zoë", "tags": []}])},
            {"type": "retry", "job": json.dumps({"attempt": 2, "body": json.dumps(delivery)})},
        ]
        # The rarer kinds do not show in the first screenful.
        detail = details[number // 20 % 10] if number % 20 == 19 else dice.choice(details[:6])
        yield {"id": dice.getrandbits(62) | 1, "time": 1_717_000_000 + number * 7, **detail}


write("events.jsonl", "".join(json.dumps(event) + "\n" for event in events(lambda value: value)))
remember(events=[json.dumps(event) for event in events(lambda value: "REDACTED")])
