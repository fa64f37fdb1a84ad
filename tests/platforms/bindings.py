"""bindings.py LIBRARY LOG: feeds a log to the shared library through ctypes, and sums its pauses.

Of the structs it declares only the pause; the library gives the sizes of the others."""
import ctypes
import sys

AGAIN, CAUSE_GC = 1, 0
DECODER, EVENT, PAUSES, PAUSE = 0, 1, 6, 7


class Pause(ctypes.Structure):
    _fields_ = [(name, ctypes.c_uint64) for name in ("begin", "end", "suspend", "thread")] + [
        (name, ctypes.c_uint32) for name in ("generation", "cause")
    ]


mlpd = ctypes.CDLL(sys.argv[1])
mlpd.mlpd_struct_size.restype = mlpd.mlpd_feed.restype = ctypes.c_size_t
assert mlpd.mlpd_struct_size(PAUSE) == ctypes.sizeof(Pause)
decoder, event, pauses = (
    (ctypes.c_uint64 * ((mlpd.mlpd_struct_size(which) + 7) // 8))() for which in (DECODER, EVENT, PAUSES)
)
pause, lengths = Pause(), []
with open(sys.argv[2], "rb") as log:
    rest = log.read()

status = mlpd.mlpd_open_fed(decoder, None)
mlpd.mlpd_pauses_init(pauses)
while mlpd.mlpd_can_continue(status):
    status = mlpd.mlpd_next_event(decoder, event)
    if mlpd.mlpd_pauses_add(pauses, status, event, ctypes.byref(pause)) and pause.cause == CAUSE_GC:
        lengths.append(pause.end - pause.begin)
    if status == AGAIN and rest:
        rest = rest[mlpd.mlpd_feed(decoder, rest, ctypes.c_size_t(len(rest))) :]
    elif status == AGAIN:
        mlpd.mlpd_feed_end(decoder)
mlpd.mlpd_close(decoder)

version = mlpd.mlpd_version()
print(f"mlpd {version // 10000}.{version // 100 % 100}.{version % 100}")
print(f"status {status}, {len(lengths)} pauses, the longest {max(lengths) / 1e6:.1f} ms")
