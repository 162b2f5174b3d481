"""One shard's numbered stream of gateway events, which outlives its socket."""

from collections import deque

from aiohttp import WSMsgType, web

from .snowflakes import next_snowflake

REPLAYABLE_EVENTS = 5000


class Session:
    def __init__(self, launch: str, socket: web.WebSocketResponse) -> None:
        self.id = str(next_snowflake())
        self.launch = launch
        self.socket: web.WebSocketResponse | None = socket
        self.sequence = 0
        self.ready_at: int | None = None
        self.ready = False
        self._backlog: deque[bytes] = deque(maxlen=REPLAYABLE_EVENTS)

    async def dispatch(self, event: bytes, data: bytes) -> None:
        self.sequence += 1
        frame = b'{"op":0,"t":"%b","s":%d,"d":%b}' % (event, self.sequence, data)
        self._backlog.append(frame)
        if (socket := self.socket) is not None:
            try:
                await socket.send_frame(frame, WSMsgType.TEXT)
            except ConnectionError:
                if self.socket is socket:
                    self.socket = None

    async def resume(self, socket: web.WebSocketResponse, seen: int) -> bool:
        """Replay every event after `seen`, unless they are no longer all kept."""
        # Events that come during the replay wait in the backlog, which keeps them in order.
        self.socket = None
        while missed := self.sequence - seen:
            if not 0 < missed <= len(self._backlog):
                return False
            seen += 1
            await socket.send_frame(self._backlog[-missed], WSMsgType.TEXT)
        self.socket = socket
        await self.dispatch(b"RESUMED", b"{}")
        return True

    def heard_heartbeat(self, seen: int | None) -> None:
        if self.ready_at is not None and (seen or 0) >= self.ready_at:
            self.ready = True
