# The rounds of scripts/bench, as an SVG bar chart of medians.
def bar(name; figure; ours): {name: name, ours: ours, ns: (map(figure) | sort | .[length / 2 | floor])};

[
    bar("Battle: Mote 0.1"; .battle_first.ns; false),
    bar("Battle: Mote"; .battle.ns; true),
    bar("Puffs: Godot 4"; .puffs_cpu.ns; false),
    bar("Puffs: Mote 0.1"; .puffs_first.ns; false),
    bar("Puffs: Mote"; .puffs.ns; true),
    bar("Fountain: Godot 4"; .fountain_cpu.ns; false),
    bar("Fountain: LÖVE"; .love.step_ns; false),
    bar("Fountain: Mote"; .uneven_fountain.ns; true)
]
| (map(.ns) | max) as $longest
| "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='\(56 + 30 * length)' font-family='sans-serif' font-size='14' fill='#e0e2e7'>",
  "<rect width='100%' height='100%' rx='6' fill='#16171b'/>",
  "<text x='16' y='28' font-weight='bold'>Nanoseconds for one particle in one frame (shorter is better)</text>",
  (to_entries[] | (46 + 30 * .key) as $y | .value | (.ns / $longest * 490 | ceil) as $width
    | "<text x='16' y='\($y + 15)'>\(.name)</text>",
      "<rect x='165' y='\($y)' width='\($width)' height='20' fill='\(if .ours then "#f0a04b" else "#6b7180" end)'/>",
      "<text x='\($width + 173)' y='\($y + 15)'>\(.ns * 10 | round / 10)</text>"),
  "</svg>"
