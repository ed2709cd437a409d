"""Asks a job's induction step once for each value of a select, in one session of the solver.

The step is the one that `yosys-smtbmc -i` asks. Prints a line for each value: the value, and the
properties that fail with it, if any.

Usage: sweep.py MODEL.smt2 DEPTH SELECT WIDTH VALUE...
"""

import sys
from pathlib import Path

from smtio import SmtIo, SmtOpts


def main() -> None:
    model, depth, select, width, *values = sys.argv[1:]
    last = int(depth)
    options = SmtOpts()
    options.solver, options.unroll, options.timeinfo = "boolector", True, False
    solver = SmtIo(opts=options)
    for line in Path(model).read_text().splitlines():
        solver.write(line)

    for step in range(last, -1, -1):
        state = f"s{step}"
        solver.write(f"(declare-fun {state} () |top_s|)")
        facts = [f"(|top_u| {state})", f"(|top_h| {state})", f"(not (|top_is| {state}))"]
        if step == last:
            facts.append(f"(not (|top_a| {state}))")
        else:
            facts += [f"(|top_t| {state} s{step + 1})", f"(|top_a| {state})"]
        for fact in facts:
            solver.write(f"(assert {fact})")

    properties = solver.modinfo["top"].asserts
    for value in values:
        solver.write("(push 1)")
        solver.write(f"(assert (= (|top_n {select}| s0) (_ bv{value} {width})))")
        failed = []
        if solver.check_sat(["sat", "unsat"]) == "sat":
            holds = solver.get_list([f"(|{name}| s{last})" for name in properties])
            named = zip(properties.values(), holds, strict=True)
            failed = [
                name.removesuffix(".claimed") for name, held in named if held in ("false", "#b0")
            ]
            if not failed:
                raise SystemExit(f"the step fails for {value}, but no property does")
        print(value, *failed, flush=True)
        solver.write("(pop 1)")
    solver.write("(exit)")
    solver.wait()


if __name__ == "__main__":
    main()
