"""A room full of viewers on one server, against a lone viewer on the same server.

python -m benchmarks.viewers [VIEWERS [SECONDS]]

Each speaks Streamlit's own protocol, since 30 browsers would measure the browsers.
"""

import asyncio
import random
import sys
import time
from dataclasses import dataclass, field

import numpy as np
import psutil
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from core.stage.catalogue import PAGES
from core.stage.examples import EXAMPLES
from scripts.live_app import Server, serve, streamlit_command

PAUSE, LONE_CHANGES = 5, 200
_WORDS = " ".join(EXAMPLES).split()


@dataclass
class Viewer:
    """A tenth of its changes open another page, a fifth type a new sentence, the rest click."""

    socket: ClientConnection
    draw: random.Random
    page: str = "attention"
    query: str = ""
    elements: list[Element] = field(default_factory=list)
    errors: int = 0

    async def change(self) -> float:
        """Seconds until the chart arrives."""
        message, kind = BackMsg(), self.draw.random()
        if kind < 0.1 or not self.elements:
            self.page, self.query = self.draw.choice(list(PAGES)), ""
        else:
            message.rerun_script.widget_states.widgets.append(
                self._type() if kind < 0.3 else self._click()
            )
        message.rerun_script.page_name, message.rerun_script.query_string = self.page, self.query
        began = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        return await asyncio.wait_for(self._read_answer(), 60) - began

    def _type(self) -> WidgetState:
        box = next(e.text_input for e in self.elements if e.HasField("text_input"))
        words = self.draw.choices(_WORDS, k=self.draw.randint(4, 14))
        return WidgetState(id=box.id, string_value=" ".join(words))

    def _click(self) -> WidgetState:
        group = self.draw.choice(
            [e.button_group for e in self.elements if e.HasField("button_group")]
        )
        state = WidgetState(id=group.id)
        state.string_array_value.data.append(self.draw.choice(group.options).content)
        return state

    async def _read_answer(self) -> float:
        self.elements, arrived = [], None
        while not _ends_answer(
            reply := ForwardMsg.FromString(await self.socket.recv(decode=False))
        ):
            if reply.HasField("page_info_changed"):
                self.query = reply.page_info_changed.query_string
            element = reply.delta.new_element
            self.elements.append(element)
            self.errors += element.HasField("exception") or element.alert.format == Alert.ERROR
            if element.HasField("vega_lite_chart"):
                arrived = time.perf_counter()
        self.errors += arrived is None
        return arrived or time.perf_counter()


def _ends_answer(reply: ForwardMsg) -> bool:
    starts_again = reply.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
    return reply.HasField("script_finished") and not starts_again


async def visit(server: Server, seed: int, changes: int, pause: float) -> tuple[list[float], int]:
    """The waits, and how many errors there were."""
    draw, waits = random.Random(seed), list[float]()
    async with connect(f"ws{server.url[4:]}/_stcore/stream", max_size=None, proxy=None) as socket:
        viewer, began = Viewer(socket, draw), time.monotonic()
        for count in range(changes):
            await asyncio.sleep(began + (count + draw.random()) * pause - time.monotonic())
            waits.append(await viewer.change())
    return waits, viewer.errors


async def megabytes_by_minute(server: Server, seconds: int) -> list[int]:
    readings = []
    for _ in range(seconds // 60):
        await asyncio.sleep(60)
        readings.append(round(psutil.Process(server.pid).memory_info().rss / 1e6))
    return readings


async def measure(server: Server, viewers: int, seconds: int) -> None:
    groups = {"alone, on a new server": [await visit(server, -1_000, LONE_CHANGES, 0)]}
    memory = asyncio.create_task(megabytes_by_minute(server, seconds))
    crowd = (visit(server, seed, seconds // PAUSE, PAUSE) for seed in range(viewers))
    groups[f"{viewers} at once"] = await asyncio.gather(*crowd)
    groups["alone, afterwards"] = [await visit(server, -2_000, LONE_CHANGES, 0)]
    print("| Viewers | Changes | Errors | Median ms | 95th percentile ms |\n|---|---|---|---|---|")
    slow = []
    for name, visits in groups.items():
        waits = 1000 * np.concatenate([each for each, _ in visits])
        slow.append(np.percentile(waits, 95))
        errors = sum(count for _, count in visits)
        print(f"| {name} | {len(waits)} | {errors} | {np.median(waits):.0f} | {slow[-1]:.0f} |")
    print(f"Ratio of 95th percentiles: {slow[1] / slow[0]:.2f} and {slow[1] / slow[2]:.2f}")
    print("Server MB after each minute:", *await memory)


def main(viewers: int = 30, seconds: int = 300) -> None:
    with serve(streamlit_command()) as server:
        asyncio.run(measure(server, viewers, seconds))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
