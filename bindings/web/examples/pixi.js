// A fire between a wall and a grate. Click for a hit.
import { Application, Graphics } from "pixi.js";
import { createPixiMote, MoteContainer } from "mote-particles/pixi";

const app = new Application();
// Not awaited at the top, where PixiJS's own imports would wait for a bundle that waits for them.
app.init({ width: 800, height: 450, background: "#16171b" }).then(async () => {
  document.body.append(app.canvas);
  const mote = await createPixiMote(app.renderer);
  const [flames, hit] = await Promise.all([mote.load("fire.motepack"), mote.load("hit_spark.motepack")]);

  const wall = new Graphics().roundRect(250, 90, 300, 330, 40).fill("#3a3440");
  const fire = new MoteContainer(flames);
  fire.position.set(400, 400);
  fire.scale.set(1.6);
  const grate = new Graphics();
  for (let x = 310; x < 500; x += 34) grate.roundRect(x, 310, 10, 110, 4).fill("#0c0c10");
  app.stage.addChild(wall, fire, grate);

  app.canvas.addEventListener("pointerdown", (event) => {
    app.stage.addChild(new MoteContainer(hit, { once: true })).position.set(event.offsetX, event.offsetY);
  });
  app.ticker.add((ticker) => mote.step(ticker.deltaMS / 1000));
});
