// mcs -unsafe Play.cs ../../bindings/csharp/Mote.cs && mono Play.exe PRESET [floor]
// Plays two seconds of a preset, and prints what a game would draw. With "floor", the game has one at y = 0.
using System;
using Mote;

static class Play {
    static bool TraceFloor(Ray ray, out Hit hit) {
        hit = new Hit { Position = new Vec3(ray.To.X, 0, ray.To.Z), Normal = new Vec3(0, 1, 0) };
        return ray.From.Y >= 0 && ray.To.Y < ray.Radius;
    }

    static void Main(string[] arguments) {
        using (var world = new World(arguments.Length > 1 ? TraceFloor : (Trace)null)) {
            var def = SpawnDef.Default;
            def.Flags = SpawnFlags.Keep;
            Instance instance = world.Spawn(world.Load(arguments[0]), def);

            Event[] events = null;
            for (int frame = 0; frame < 120; ++frame) {
                world.Step(1.0 / 60);
                for (int i = 0, count = world.GetEvents(ref events); i < count; ++i)
                    Console.WriteLine("{0} of {1} at {2:F2} s", events[i].Kind, events[i].Emitter, events[i].Time);
            }

            Batch[] batches = null;
            Vertex[] vertices = null;
            for (int i = 0, count = world.FillBatches(null, ref batches); i < count; ++i) {
                Console.WriteLine("{0}: {1} vertices, {2}, texture {3} wide", batches[i].Emitter,
                                  world.GetVertices(i, ref vertices), batches[i].Blend, world.GetTexture(i).Width);
            }
            ulong hash;
            instance.GetHash(out hash);
            Console.WriteLine("{0:x16}", hash);
        }
    }
}
