# The fountain workload (docs/performance.md) on Godot 3's CPUParticles. Start it with ../run.
extends SceneTree

const WARM_FRAMES = 160
const TIMED_FRAMES = 61


func _initialize():
	var count = int(OS.get_environment("PARTICLES"))
	var empty_usec = yield(median_frame_usec(), "completed")
	root.add_child(fountain(count))
	for _i in range(WARM_FRAMES):
		yield(self, "idle_frame")
	var full_usec = yield(median_frame_usec(), "completed")

	var version = Engine.get_version_info()
	print('{"peer": "godot3", "version": "%d.%d.%d", "particles": %d, "step_ns": %.2f}' % [
			version.major, version.minor, version.patch, count, (full_usec - empty_usec) * 1000.0 / count])
	quit()


func median_frame_usec():
	var times = []
	yield(self, "idle_frame")
	for _i in range(TIMED_FRAMES):
		var start = OS.get_ticks_usec()
		yield(self, "idle_frame")
		times.append(OS.get_ticks_usec() - start)
	times.sort()
	return times[TIMED_FRAMES / 2]


func fountain(count):
	var colors = Gradient.new()
	colors.set_color(0, Color(0.2, 0.5, 1, 0.5))
	colors.set_color(1, Color(1, 1, 1, 0))
	var sizes = Curve.new()
	sizes.add_point(Vector2(0, 0.05), 0, -0.02)
	sizes.add_point(Vector2(1, 0.03), -0.02, 0)

	var particles = CPUParticles.new()
	# Godot keeps every slot alive and restarts each once a lifetime. The mean life gives the workload's count and rate.
	particles.amount = count
	particles.lifetime = 2
	particles.direction = Vector3.UP
	particles.spread = 25
	particles.initial_velocity = 7
	particles.initial_velocity_random = 2.0 / 7
	particles.gravity = Vector3(0, -0.4 * 9.81, 0)
	particles.color_ramp = colors
	particles.scale_amount_curve = sizes
	particles.mesh = QuadMesh.new()
	return particles
