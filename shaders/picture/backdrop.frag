uniform vec4 color;
uniform float checker;  // The side of a square in pixels, or 0.
uniform sampler2D picture;
uniform vec2 picture_scale;  // 0 when there is none.

in vec2 uv;
out vec4 result;

void main() {
    vec3 shade = color.rgb;
    if (checker > 0.0) shade = vec3(0.28 + 0.1 * mod(dot(floor(gl_FragCoord.xy / checker), vec2(1)), 2.0));
    vec2 at = (uv - 0.5) * picture_scale * vec2(1, -1) + 0.5;
    vec4 texel = texture(picture, at);
    if (picture_scale.x > 0.0 && at == clamp(at, 0.0, 1.0)) shade = mix(shade, texel.rgb, texel.a);
    result = vec4(to_working(shade), 1) * color.a;
}
