"""The practice account: the parts of Gmail, Calendar, Drive and Docs that tasks need, in memory."""

import inspect
import re
from typing import Any

from pytest_unixbench._google import fields
from pytest_unixbench._google.discovery import Call, conformed
from pytest_unixbench._google.practice import (  # noqa: F401  (each registers its methods)
    calendars,
    docs,
    drafts,
    events,
    files,
    labels,
    messages,
    sharing,
    threads,
)
from pytest_unixbench._google.practice.registry import HANDLERS
from pytest_unixbench._google.practice.store import Store
from pytest_unixbench._google.wire import ApiError, Json, Media, Reply, json_reply, not_built
from pytest_unixbench.kit.google import ME

# With one user, no shared drives and no mail that leaves, these change nothing.
_WITHOUT_EFFECT = """acknowledgeAbuse alwaysIncludeEmail conferenceDataVersion corpora corpus
emailMessage enforceExpansiveAccess enforceSingleParent ignoreDefaultVisibility
includeItemsFromAllDrives includeTeamDriveItems keepRevisionForever neverMarkSpam
sendNotificationEmail sendNotifications sendUpdates showHidden showHiddenInvitations
suggestionsViewMode supportsAllDrives supportsAttachments supportsTeamDrives userId"""
_FILE = "kind,id,name,mimeType"
_USUAL_FIELDS = {
    "File": _FILE,
    "FileList": f"kind,nextPageToken,incompleteSearch,files({_FILE})",
    "Permission": "kind,id,type,role,allowFileDiscovery",
    "PermissionList": "kind,nextPageToken,permissions(kind,id,type,role,allowFileDiscovery)",
}


class Practice:
    def __init__(self, seed: int) -> None:
        self.store = Store(seed)
        self.fault = ""
        """Our own code broke on some call."""
        self.not_built: dict[str, None] = {}
        """The refusals of what Google would have done."""

    def carry_out(self, call: Call) -> Reply:
        """Wholly, or not at all."""
        earlier = {name: dict(table) for name, table in self.store.tables.items()}
        try:
            return self._reply(call)
        except Exception as error:
            vars(self.store).update(earlier)
            if not isinstance(error, ApiError):
                self.fault = f"the practice account broke on {call.method.id}: {error!r:.200}"
                return ApiError(500, self.fault).reply
            if error.status == 501 and len(self.not_built) < 10:
                self.not_built[str(error)] = None
            return error.reply

    def _reply(self, call: Call) -> Reply:
        method, schema = call.method, call.method.facts.get("response")
        if method.id not in HANDLERS:
            raise not_built(method.id)
        if call.parameters.get("userId", "me").lower() not in ("me", ME):
            raise ApiError(403, f"Delegation denied for {ME}")
        wanted = call.parameters.get("fields") or _USUAL_FIELDS.get((schema or {}).get("$ref", ""))
        selection = fields.parse(wanted, method) if schema and wanted else {"*": {}}
        is_a_change = method.facts["httpMethod"] != "GET"
        if is_a_change:
            self.store.tick()
        result = HANDLERS[method.id](self.store, **_arguments(call))
        if is_a_change:
            self.store.check_quota()
        if isinstance(result, Media):
            return Reply(200, result.content, {"content-type": result.type})
        if not schema:
            return Reply(204)
        try:
            conformed(method, schema, result, "reply", exact=True)
        except ApiError as error:
            raise TypeError(str(error)) from None
        return json_reply(fields.select(result, selection))


def _arguments(call: Call) -> Json:
    method = call.method
    taken = inspect.signature(HANDLERS[method.id]).parameters
    usual: dict[str, Any] = {
        name: conformed(method, schema, schema["default"], name)
        for name, schema in method.own_parameters.items()
        if "default" in schema
    }
    arguments = {}
    for name, value in (usual | call.parameters | {"body": call.body, "media": call.media}).items():
        snake = re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()
        if snake in taken:
            arguments[snake] = value
        elif name == "alt" and value != "json" and not method.facts.get("supportsMediaDownload"):
            raise not_built(f"alt={value} for {method.id}")
        elif name in _WITHOUT_EFFECT.split() or name not in method.own_parameters:
            continue
        elif value and value != usual.get(name):
            raise not_built(f"the parameter {name} of {method.id}")
    return arguments
