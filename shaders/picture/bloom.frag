// A step down or up a chain of ever smaller pictures. Together they make a wide blur that is bright in the middle.

uniform sampler2D source;
uniform float threshold;
uniform float gain;

in vec2 uv;
out vec4 result;

void main() {
    vec2 pixel = 1.0 / vec2(textureSize(source, 0));
    vec3 sum = vec3(0);
    for (int i = 0; i < 9; ++i) {
        vec2 offset = vec2(i % 3, i / 3) - 1.0;
        vec3 light = min(textureLod(source, uv + offset * pixel, 0.0).rgb, 1e3);
        light *= max(brightest(light) - threshold, 0.0) / max(brightest(light), 1e-5);
        sum += light * (2.0 - abs(offset.x)) * (2.0 - abs(offset.y));
    }
    result = vec4(sum / 16.0 * gain, 0);
}
