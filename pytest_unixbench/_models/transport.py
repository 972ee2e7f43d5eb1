"""One HTTP exchange through a client, within limits of time and size."""

import json
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any

from pytest_unixbench._models.faults import Fault

MAX_ANSWER_BYTES = 16 * 2**20


@dataclass(frozen=True)
class Answer:
    status: int
    text: str
    retry_after: str | None = None


class Transport:
    def __init__(self, client: Any) -> None:
        import openai

        self._client, self._stream = client, None
        if isinstance(client, openai.OpenAI):
            # Here, and not in the agent's time: the library takes a while to load this part.
            completions = client.with_options(max_retries=0).chat.completions
            self._stream = completions.with_streaming_response.create

    def exchange(
        self, arguments: dict[str, Any], timeout: float, keep_waiting: Callable[[], None]
    ) -> Answer | Fault:
        """`keep_waiting` is called now and then, and raises to abandon the request."""
        # In a thread, because the client's timeout starts again with each byte, and OpenRouter
        # keeps a connection alive with white space.
        future: Future[Answer | Fault | None] = Future()
        abandoned = threading.Event()

        def call() -> None:
            try:
                future.set_result(self._call(arguments | {"timeout": timeout}, abandoned))
            except BaseException as error:
                future.set_exception(error)

        deadline = time.monotonic() + timeout
        threading.Thread(target=call, name="Model", daemon=True).start()
        try:
            while (left := deadline - time.monotonic()) > 0:
                if wait([future], min(left, 0.25)).done:
                    break
                keep_waiting()
            answer = future.result() if future.done() else None
        finally:
            abandoned.set()
        return answer or Fault("timeout", f"no answer within {timeout:.3g} s")

    def _call(self, arguments: dict[str, Any], abandoned: threading.Event) -> Answer | Fault | None:
        """None when time ran out."""
        import openai

        try:
            if self._stream is None:
                completion = self._client.chat.completions.create(**arguments)
                return Answer(200, json.dumps(completion, default=_as_data))
            with self._stream(**arguments) as response:
                return _read(response, abandoned)
        except openai.APIStatusError as error:
            failed = error.response
            return Answer(failed.status_code, failed.text, failed.headers.get("retry-after"))
        except openai.APITimeoutError:
            return None
        except openai.APIConnectionError as error:
            return Fault("passing", f"no connection: {error.__cause__ or error}")
        except Exception as error:
            # Once a body has begun, the library lets the errors of httpx or httpx2 through.
            kinds = {kind.__name__ for kind in type(error).__mro__}
            if "RequestError" not in kinds:
                raise
            broken = Fault("passing", f"the answer broke off: {error}")
            return None if "TimeoutException" in kinds else broken


def _read(response: Any, abandoned: threading.Event) -> Answer | Fault | None:
    data = bytearray()
    for chunk in response.iter_bytes():
        if abandoned.is_set():
            return None
        data += chunk if data else chunk.lstrip()
        if len(data) > MAX_ANSWER_BYTES:
            return Fault("rejected", f"the answer is past the limit of {MAX_ANSWER_BYTES:,} bytes")
    text = data.decode("utf-8-sig", errors="replace")
    return Answer(response.status_code, text, response.headers.get("retry-after"))


def _as_data(value: Any) -> Any:
    return value.model_dump() if hasattr(value, "model_dump") else vars(value)
