from pycore.sim import Sentence, Slider, View, precomputed, sim


@precomputed
def heavy(m):
    return {"v": m}


@sim(
    "Worked solution",
    caption="ZQSIMSOL",
    controls=[Slider("m", "m", 0, 5, 1, whole=True), Slider("k", "k", 0, 9000000, 1)],
)
def view(m, k):
    heavy(k)
    return View([Sentence(f"ZQSIMSOLTEXT m is {m}, k is {int(k)}")], facts={"ans": 7777000 + 3 * m})
