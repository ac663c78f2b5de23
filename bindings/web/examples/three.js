// A flame circles a pillar, behind it and in front, beside a campfire that the scene's moon lights.
import * as THREE from "three";
import { createThreeMote, MoteObject } from "mote-particles/three";

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(800, 450);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(40, 800 / 450);
camera.position.set(0, 2.2, 6);
camera.lookAt(0, 1.2, 0);

const scene = new THREE.Scene();
scene.background = new THREE.Color("#16171b");
const moon = new THREE.DirectionalLight("#b0c4ff", 1.5);
moon.position.set(-3, 4, 2);
const stone = new THREE.MeshStandardMaterial({ color: "#77787e" });
const pillar = new THREE.Mesh(new THREE.CylinderGeometry(0.3, 0.3, 2.6), stone);
pillar.position.set(-1.2, 1.3, 0);
const post = new THREE.Mesh(new THREE.BoxGeometry(0.2, 1.6, 0.2), stone);
post.position.set(1.25, 0.8, 1.2);
const ground = new THREE.Mesh(new THREE.CircleGeometry(6, 48).rotateX(-Math.PI / 2), stone);
scene.add(moon, new THREE.AmbientLight("#8090c0", 0.4), pillar, post, ground);

const mote = await createThreeMote(renderer);
const fire = new MoteObject(await mote.load("campfire.motepack"));
fire.position.x = 1.4;
const torch = new MoteObject(await mote.load("fire.motepack"));
torch.position.set(1, 0.6, 0);
torch.scale.setScalar(0.7);
const arm = new THREE.Group().add(torch);
arm.position.x = pillar.position.x;
scene.add(fire, arm);

let last;
renderer.setAnimationLoop((now) => {
  const seconds = (now - (last ?? now)) / 1000;
  last = now;
  arm.rotation.y += seconds;
  mote.step(seconds);
  renderer.render(scene, camera);
});
