"""Both ends of the relay, joined by a socket pair in place of a container's input and output."""

import asyncio
import contextlib
import os

from deskhand.guard.sandbox.container_relay import CHUNK, DATA, HEADER, Relay, stream_pair


@contextlib.asynccontextmanager
async def relayed():
    """Gives a function that returns the two ends of a connection through the relay."""
    accepted = asyncio.Queue()

    async def connect(name):
        if name != "known":
            raise ConnectionRefusedError
        near, far = await stream_pair()
        accepted.put_nowait(far)
        return near

    async def join(name="known"):
        near, far = await stream_pair()
        relays[0].carry(name, far)
        ends = near, (await accepted.get() if name == "known" else near)
        for _, writer in ends:
            stack.callback(writer.close)
        return ends

    pipes = await stream_pair()
    relays = [Relay(pipe, connect, first_id=id) for id, pipe in enumerate(pipes)]
    running = asyncio.gather(*(relay.run() for relay in relays))
    with contextlib.ExitStack() as stack:
        yield join, pipes
    for _, writer in pipes:
        writer.close()
    await running


def test_every_byte_arrives_each_way_after_a_half_close():
    async def check():
        async with relayed() as (join, _):
            near, far = await join()
            request, reply = os.urandom(3_000_000), os.urandom(3_000_000)
            near[1].write(request)
            near[1].write_eof()
            assert await far[0].read() == request
            far[1].write(reply)
            far[1].close()
            assert await near[0].read() == reply

    asyncio.run(check())


def test_a_connection_that_nobody_reads_holds_up_no_other_and_is_not_buffered():
    async def check():
        async with relayed() as (join, _):
            (_, stuck), _ = await join()
            stuck.write(bytes(20_000_000))
            near, far = await join()
            for _ in range(500):
                near[1].write(b"x")
                assert await far[0].read(1) == b"x"
            assert stuck.transport.get_write_buffer_size() > 10_000_000
            stuck.transport.abort()

    asyncio.run(check())


def test_a_name_that_the_other_end_refuses_closes_the_connection():
    async def check():
        async with relayed() as (join, _):
            near, _ = await join("unknown")
            assert await near[0].read() == b""

    asyncio.run(check())


def test_an_oversized_frame_ends_the_relay_and_its_connections():
    async def check():
        async with relayed() as (join, pipes):
            near, _ = await join()
            pipes[1][1].write(HEADER.pack(DATA, 0, CHUNK + 1))
            assert await near[0].read() == b""

    asyncio.run(check())
