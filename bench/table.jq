# The rounds of scripts/bench, as a Markdown table. Each ratio is taken within one round.
def short: . * 10 | round / 10;
def row(name; figure): map(figure) | sort | "| \(name) | \(.[length / 2 | floor] | short) | \(first | short) to \(last | short) |";

"| measure (\(.[0].mote.simd)) | median | spread |",
"|---|---|---|",
row("Times as fast as LÖVE's step"; .love.step_ns / .mote.step_and_pack_ns),
row("Times as fast as Godot 3's step"; .godot.step_ns / .mote.step_and_pack_ns),
row("Times as fast as Mote's scalar path"; .scalar.step_and_pack_ns / .mote.step_and_pack_ns),
row("Step and fill, ns a particle"; .mote.step_and_pack_ns),
row("Step alone, ns a particle"; .mote.step_ns),
row("At a million: step and fill, ns a particle"; .million.step_and_pack_ns),
row("At a million: memory, MB"; .million.bytes / 1e6),
row("A seek within 10 s, in steps' time"; .seek.seek_steps),
row("The same, at the 95th percentile"; .seek.slow_seek_steps)
