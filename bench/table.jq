# The rounds of scripts/bench, as a Markdown table. Each ratio is taken within one round.
def short: (if . < 1 then 100 elif . < 20 then 10 else 1 end) as $scale | . * $scale | round / $scale;
def row(name; figure; verdict):
    map(figure) | sort | .[length / 2 | floor] as $median
    | "| \(name) | \($median | short) | \(first | short) to \(last | short) | \($median | verdict) |";
def at_least(target): "\(target) or more" + if . < target then ", **missed**" else "" end;
def at_most(target): "\(target) or less" + if . > target then ", **missed**" else "" end;

"| measure (\(.[0].simd)) | median | spread | target |",
"|---|---|---|---|",
row("Battle: ms a frame"; .battle.ns * .battle.sprites / 1e6; ""),
row("Battle: times as fast as 0.1"; .battle_first.ns / .battle.ns; at_least(4)),
row("Battle: batches, as a share of 0.1's"; .battle.batches / .battle_first.batches; at_most(0.33)),
row("Battle: times as fast on two threads"; .battle.ns / .battle_two_threads.ns; at_least(1.6)),
row("Hits: times as fast as 0.1"; .hits_first.ns / .hits.ns; at_least(3)),
row("Trails: times as fast as 0.1"; .trails_first.ns / .trails.ns; at_least(3)),
row("5,000 puffs: ns a sprite"; .puffs.ns; ""),
row("5,000 puffs: times as fast as 0.1"; .puffs_first.ns / .puffs.ns; at_least(6)),
row("5,000 puffs: times as fast as CPUParticles3D"; .puffs_cpu.ns / .puffs.ns; ""),
row("5,000 puffs: times as fast on two threads"; .puffs.ns / .puffs_two_threads.ns; at_least(1.6)),
row("5,000 puffs: times a sprite's cost among 500"; .puffs.ns / .few_puffs.ns; at_most(1.5)),
row("Fountain at uneven frames: times as fast as 0.1"; .uneven_fountain_first.ns / .uneven_fountain.ns; at_least(1.3)),
row("The same: times as fast as CPUParticles3D"; .fountain_cpu.ns / .uneven_fountain.ns; ""),
row("In Godot, the fountain: times as fast as CPUParticles3D"; .fountain_cpu.ns / .fountain_mote.ns; at_least(10)),
row("In Godot, 500 small effects: the same"; .small_cpu.ns / .small_mote.ns; at_least(1)),
row("Fountain: ns a particle"; .fountain; ""),
row("Fountain: times as fast as LÖVE's step"; .love.step_ns / .fountain; at_least(30)),
row("Fountain: times as fast as Godot 3's step"; .godot.step_ns / .fountain; at_least(30)),
row("Ten million: times the cost at a million"; .ten_million / .million; at_most(1.5)),
row("Ten million: bytes a particle"; .ten_million_bytes; at_most(80)),
row("Rich: AVX2, times as fast as the scalar path"; .rich_scalar / .rich_avx2; at_least(4)),
row("Rich: times the fountain's cost"; .rich / .fountain; at_most(4)),
row("Rich: times as fast on two threads"; .rich / .rich_two_threads; at_least(1.6)),
row("An expression: times the built-in force's cost"; .expression / .force; at_most(2)),
row("A mesh of 50,000 triangles: times the cost of 500"; .large_mesh / .small_mesh; at_most(2)),
row("Sorting: times as fast as `std::sort`"; .std_sort / .sort; at_least(4)),
row("A whole frame: times as fast as LÖVE's"; .love.frame_ms / .frame_ms; at_least(1)),
row("Smoke: outlines, times as fast as quads"; .smoke_quads_ms / .smoke_ms; at_least(1.2)),
row("Editor: seconds to its first frame"; .editor.first_frame; at_most(1)),
row("Editor: the interface's share of a frame, %"; .editor.interface * 100; at_most(10)),
row("Editor: seconds to answer a key at a million"; .editor.key; ""),
row("A seek within 10 s, in steps' time"; .seek.seek_steps; ""),
row("The same, at the 95th percentile"; .seek.slow_seek_steps; "")
