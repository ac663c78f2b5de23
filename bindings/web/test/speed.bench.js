// Steps and fills the 100,000-particle fountain in Mote and in three.quarks, by turns in one page. Nothing is drawn.
import { join } from "node:path";
import { test } from "node:test";
import { mote, root, site, visit } from "./site.js";

test("the fountain beside three.quarks", async (t) => {
  mote("export", join(root, "bench", "fountain.mote.json"), "--to", "pack", "-o", site, "--force");
  const page = await visit(t);
  const rounds = await page.evaluate(async () => {
    const THREE = await import("three");
    const Q = await import("three.quarks");
    const { createMote } = await import("mote-particles");
    const gl = context(8);
    gl.texSubImage2D = gl.drawElementsInstanced = () => {};
    const mote = await createMote(gl);
    const fountain = mote.spawn(await mote.load("fountain.motepack"));

    const system = new Q.ParticleSystem({
      looping: true,
      duration: 5,
      worldSpace: true,
      emissionOverTime: new Q.ConstantValue(50000),
      shape: new Q.ConeEmitter({ radius: 0.001, angle: 0.44 }),
      startLife: new Q.IntervalValue(1.5, 2.5),
      startSpeed: new Q.IntervalValue(5, 7),
      startSize: new Q.ConstantValue(0.05),
      material: new THREE.MeshBasicMaterial({ blending: THREE.AdditiveBlending, transparent: true }),
      behaviors: [
        new Q.ApplyForce(new Q.Vector3(0, -1, 0), new Q.ConstantValue(3.9)),
        new Q.ColorOverLife(new Q.ColorRange(new Q.Vector4(0.2, 0.5, 1, 0.5), new Q.Vector4(1, 1, 1, 0))),
        new Q.SizeOverLife(new Q.PiecewiseBezier([[new Q.Bezier(1, 0.87, 0.73, 0.6), 0]])),
      ],
    });
    const batches = new Q.BatchedRenderer();
    new THREE.Scene().add(batches, system.emitter);
    batches.addSystem(system);

    const ours = () => (mote.step(1 / 60), mote.draw(FRONT));
    const theirs = () => batches.update(1 / 60);
    const time = (frame, count) => {
      const start = performance.now();
      for (let i = 0; i < count; i++) frame();
      return ((performance.now() - start) * 1e6) / count;
    };
    time(ours, 180);
    time(theirs, 180);
    return Array.from({ length: 9 }, () => [time(ours, 60) / fountain.alive, time(theirs, 10) / system.particleNum]);
  });
  const [ours, theirs] = rounds.sort((a, b) => a[1] / a[0] - b[1] / b[0])[4];
  t.diagnostic(
    `ns a particle: Mote ${ours.toFixed(1)}, three.quarks ${theirs.toFixed(1)}; ${(theirs / ours).toFixed(1)} times as fast`,
  );
});
