"""Caches stay within their own bytes, and within those that they share."""

from concurrent.futures import ThreadPoolExecutor

from rules.text.cache import WORKER, BoundedCache, Room

VALUE = "x" * 10_000


def fill(cache, keys):
    for key in keys:
        cache.get(key, lambda: VALUE)


def held(cache, keys):
    return [key for key in keys if cache.held(key)]


def test_caches_that_share_a_room_give_up_whatever_was_used_longest_ago():
    room = Room(45_000)
    one, other = (BoundedCache(45_000, len, room) for _ in range(2))
    fill(one, "ab")
    fill(other, "cd")
    fill(one, "a")
    fill(other, "ef")
    assert (held(one, "ab"), held(other, "cdef")) == (["a"], ["d", "e", "f"])
    assert room.size == one.size + other.size <= 45_000


def test_a_busy_cache_drops_its_own_values_once_it_is_full():
    room = Room(100_000)
    busy, quiet = (BoundedCache(25_000, len, room) for _ in range(2))
    fill(quiet, "a")
    fill(busy, range(50))
    assert (held(quiet, "a"), held(busy, range(50))) == (["a"], [48, 49])


def test_an_oversized_value_stays_and_leaves_others_their_room():
    room = Room(40_000)
    books, pages = BoundedCache(20_000, len, room), BoundedCache(20_000, len, room)
    fill(pages, "a")
    books.get("huge", lambda: VALUE * 100)
    assert held(books, ["huge"]) and held(pages, "a")


def test_clearing_a_cache_frees_its_share():
    room = Room(50_000)
    cache = BoundedCache(50_000, len, room)
    fill(cache, "abc")
    cache.clear()
    assert (room.size, cache.size, held(cache, "abc")) == (0, 0, [])


def test_threads_keep_the_count_true():
    room = Room(60_000)
    caches = [BoundedCache(40_000, len, room) for _ in range(2)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: fill(caches[n % 2], [*range(9)] * 50), range(8)))
    assert room.size == sum(entry.size for entry in room.entries) <= 60_000
    assert room.size == sum(cache.size for cache in caches)


def test_a_cache_shares_the_workers_room_unless_given_another():
    caches = [BoundedCache(WORKER.capacity, lambda _value: WORKER.capacity // 3) for _ in range(3)]
    for cache in caches:
        fill(cache, "a")
    assert [held(cache, "a") for cache in caches] == [[], ["a"], ["a"]]
    for cache in caches:
        cache.clear()
