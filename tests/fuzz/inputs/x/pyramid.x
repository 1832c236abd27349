xof 0303txt 0032
// A pyramid
template Vector { <3D82AB5E-62DA-11cf-AB39-0020AF71E433> FLOAT x; FLOAT y; FLOAT z; }
Material stone {
1.0;0.5;0.25;1.0;; 8.0; 0.0;0.0;0.0;; 0.0;0.0;0.0;;
TextureFilename { "stone.bmp"; }
}
Mesh tomb {
5;
-1.0;0.0;-1.0;,
1.0;0.0;-1.0;,
1.0;0.0;1.0;,
-1.0;0.0;1.0;,
0.0;3.0;0.0;;
5;
4;0,1,2,3;,
3;1,0,4;,
3;2,1,4;,
3;3,2,4;,
3;0,3,4;;
MeshNormals {
5;
-1.0;-1.0;-1.0;,
1.0;-1.0;-1.0;,
1.0;-1.0;1.0;,
-1.0;-1.0;1.0;,
0.0;2.0;0.0;;
5;
4;0,1,2,3;,
3;1,0,4;,
3;2,1,4;,
3;3,2,4;,
3;0,3,4;;
}
MeshTextureCoords {
5;
0.0;0.0;,
1.0;0.0;,
1.0;1.0;,
0.0;1.0;,
0.5;0.25;;
}
MeshVertexColors { 1; 4; 1.0;1.0;0.0;1.0;;; }
MeshMaterialList { 2; 2; 0,1;;
{ stone }
Material gold { 1.0;1.0;0.0;1.0;; 0.0; 0.0;0.0;0.0;; 0.0;0.0;0.0;; }
}
}
Frame outer {
FrameTransformMatrix { 1.0,0.0,0.0,0.0, 0.0,1.0,0.0,0.0, 0.0,0.0,1.0,0.0, 0.0,1.0,0.0,1.0;; }
Frame inner {
FrameTransformMatrix { 1.0,0.0,0.0,0.0, 0.0,1.0,0.0,0.0, 0.0,0.0,1.0,0.0, 0.0,-1.0,0.0,1.0;; }
{ tomb }
}
}
AnimationSet walk { Animation { { inner } } }
