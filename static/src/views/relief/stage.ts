/** The three.js side of the 3D view. It draws only when something has changed. */
import { bisectRight } from "d3-array";
import {
  AmbientLight,
  CanvasTexture,
  DirectionalLight,
  DoubleSide,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  Raycaster,
  Scene,
  SRGBColorSpace,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import type { Point, Size } from "../../draw/projection.ts";
import { type Drape, type HeightField, type Place, TALLEST } from "./model.ts";

const CELLS = 160;
/** Lines float this far above the surface, or its facets would swallow them. */
const LIFT = 0.004;

interface Stroke extends Drape {
  colour: string;
  width: number;
  opacity: number;
}

export class Stage {
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(30, 1, 0.05, 20);
  readonly #controls: OrbitControls;
  readonly #surface = new Mesh(
    new PlaneGeometry(1, 1, CELLS, CELLS),
    new MeshLambertMaterial({
      side: DoubleSide,
      polygonOffset: true,
      polygonOffsetFactor: 2,
      polygonOffsetUnits: 2,
    }),
  );
  readonly #lines = new Map<string, { line: LineSegments2; steps: number[] }[]>();
  #size: Size = { width: 1, height: 1 };
  #frame = 0;

  constructor(context: WebGL2RenderingContext, onTurn: () => void) {
    const canvas = context.canvas as HTMLCanvasElement;
    this.#renderer = new WebGLRenderer({ canvas, context });
    const sun = new DirectionalLight("white", 1.15);
    sun.position.set(-1, 2.2, 0.6);
    this.#scene.add(this.#surface, sun, new AmbientLight("white", 2.1));
    this.#surface.frustumCulled = false;

    this.#camera.position.set(0, 2, 2);
    this.#controls = Object.assign(new OrbitControls(this.#camera, canvas), {
      target: new Vector3(0, 0.15 * TALLEST, 0),
      enablePan: false,
      minDistance: 0.8,
      maxDistance: 6,
      maxPolarAngle: Math.PI / 2,
    });
    this.#controls.addEventListener("change", () => {
      this.#camera.updateMatrixWorld();
      onTurn();
      this.#redraw();
    });
    this.#controls.update();
  }

  #redraw(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#renderer.render(this.#scene, this.#camera);
    });
  }

  resize(size: Size, density: number): void {
    this.#size = size;
    this.#renderer.setDrawingBufferSize(size.width, size.height, density);
    this.#camera.aspect = size.width / size.height;
    this.#camera.zoom = 0.86 * Math.min(1.3, this.#camera.aspect);
    this.#camera.updateProjectionMatrix();
    this.#redraw();
  }

  setHeightField({ view, at }: HeightField): void {
    const { geometry } = this.#surface;
    const { position } = geometry.attributes;
    for (let n = 0; n < position.count; n++) {
      const [column, line] = [n % (CELLS + 1), Math.floor(n / (CELLS + 1))];
      position.setXYZ(n, ...at([column / CELLS * view.width, line / CELLS * view.height]));
    }
    position.needsUpdate = true;
    geometry.computeVertexNormals();
    geometry.computeBoundingSphere();
    this.#redraw();
  }

  setPicture(picture: HTMLCanvasElement): void {
    const { material } = this.#surface;
    material.map?.dispose();
    material.map = Object.assign(new CanvasTexture(picture), {
      colorSpace: SRGBColorSpace,
      anisotropy: 8,
    });
    material.needsUpdate = true;
    this.#redraw();
  }

  /** Replace one named set of lines. */
  setLines(name: string, strokes: Stroke[]): void {
    for (const { line } of this.#lines.get(name) ?? []) {
      line.removeFromParent();
      line.geometry.dispose();
      line.material.dispose();
    }
    this.#lines.set(
      name,
      strokes.map(({ positions, steps, colour, width, opacity }, order) => {
        const geometry = new LineSegmentsGeometry();
        if (positions.length > 0) geometry.setPositions(positions);
        const look = {
          color: colour,
          linewidth: width,
          opacity,
          transparent: true,
          depthWrite: false,
        };
        const line = new LineSegments2(geometry, new LineMaterial(look));
        Object.assign(line, { visible: positions.length > 0, renderOrder: order + 10 * opacity });
        line.position.y = LIFT;
        this.#scene.add(line);
        return { line, steps };
      }),
    );
    this.#redraw();
  }

  /** Show each line of a set as far as its own recorded step. */
  showUntil(name: string, indices: number[]): void {
    this.#lines.get(name)?.forEach(({ line, steps }, n) => {
      line.geometry.instanceCount = bisectRight(steps, indices[n]);
    });
    this.#redraw();
  }

  toScreen(place: Place): Point {
    const { x, y } = new Vector3(...place).project(this.#camera);
    return [(1 + x) / 2 * this.#size.width, (1 - y) / 2 * this.#size.height];
  }

  get eye(): Place {
    return this.#camera.position.toArray();
  }

  set eye(place: Place) {
    this.#camera.position.set(...place);
    this.#controls.update();
  }

  /** The place on the surface that shows at a pixel, if any does. */
  pick([x, y]: Point): Place | null {
    const ray = new Raycaster();
    ray.setFromCamera(
      new Vector2(2 * x / this.#size.width - 1, 1 - 2 * y / this.#size.height),
      this.#camera,
    );
    return ray.intersectObject(this.#surface)[0]?.point.toArray() ?? null;
  }

  turn(left: number, up: number): void {
    this.#controls.rotateLeft(left);
    this.#controls.rotateUp(up);
  }

  /** A browser allows a page only a few WebGL contexts, so this one is given back at once. */
  release(): void {
    for (const name of this.#lines.keys()) this.setLines(name, []);
    cancelAnimationFrame(this.#frame);
    this.#controls.dispose();
    this.#surface.geometry.dispose();
    this.#surface.material.map?.dispose();
    this.#surface.material.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }
}
