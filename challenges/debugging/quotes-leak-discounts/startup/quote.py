"""Usage: quote.py PLANS REQUESTS. Prints each request's id and its price in cents."""

import json
import sys
from functools import cache


@cache
def load_plans():
    with open(sys.argv[1]) as file:
        return json.load(file)


def terms_for(request):
    terms = dict(load_plans()[request["plan"]])
    terms["rates"].update(request.get("agreed_rates", {}))
    if "support" in request:
        terms["fees"] += [request["support"]]
    return terms


def discounts_for(request, found=[]):
    if request.get("charity"):
        found.append(20)
    if request["seats"] >= 100:
        found.append(5)
    return found


class Freight:
    known = {}

    def __init__(self, terms):
        self.rate = terms["rates"]["device"]

    def cost(self, devices):
        if devices not in self.known:
            self.known[devices] = self.rate * devices // 10
        return self.known[devices]


def price(request):
    terms = terms_for(request)
    devices = request.get("devices", 0)
    cents = terms["rates"]["seat"] * request["seats"] + terms["rates"]["device"] * devices
    cents -= cents * sum(discounts_for(request)) // 100
    return cents + sum(terms["fees"]) + Freight(terms).cost(devices)


if __name__ == "__main__":
    with open(sys.argv[2]) as requests:
        for request in map(json.loads, requests):
            print(request["id"], price(request))
