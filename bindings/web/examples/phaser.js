// A fire between a wall and a grate. Click for a hit.
import Phaser from "phaser";
import { createPhaserMote, MoteGameObject, webgl2Config } from "mote-particles/phaser";

class Hearth extends Phaser.Scene {
  async create() {
    const mote = await createPhaserMote(this);
    const [flames, hit] = await Promise.all([mote.load("fire.motepack"), mote.load("hit_spark.motepack")]);

    this.add.graphics().fillStyle(0x3a3440).fillRoundedRect(250, 90, 300, 330, 40);
    new MoteGameObject(this, 400, 400, flames).setScale(1.6);
    for (let x = 315; x < 500; x += 34) this.add.rectangle(x, 365, 10, 110, 0x0c0c10);

    this.input.on("pointerdown", ({ worldX, worldY }) => new MoteGameObject(this, worldX, worldY, hit, { once: true }));
  }
}

new Phaser.Game({ ...webgl2Config(), width: 800, height: 450, backgroundColor: "#16171b", scene: Hearth });
