// Throwaway: prints what the runtime does. Usage: facts GROUP [N]
#include <cuda_runtime.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <string>
#include <vector>
#include <unistd.h>
__global__ void spin(long long ns){unsigned long long a,b;asm volatile("mov.u64 %0, %%globaltimer;":"=l"(a));do{asm volatile("mov.u64 %0, %%globaltimer;":"=l"(b));}while(b-a<ns);}
__global__ void put(int*p,int v){*p=v;}
__device__ int Sym[4];
const char*E(cudaError_t e){return e?cudaGetErrorName(e)+9:"ok";}
int *D,*D2,*P,*P2,*M,*M2,*H,*H2; cudaStream_t S,B,N; cudaEvent_t e1,e2; cublasHandle_t h; const size_t Z=32<<20; const float one=1; float res;
struct C{const char*n;std::function<int()> f;};
#define K(...) {#__VA_ARGS__,[]()->int{return (int)(__VA_ARGS__);}}
#define V(...) {#__VA_ARGS__,[]()->int{__VA_ARGS__;return 0;}}
auto HD=cudaMemcpyHostToDevice,DH=cudaMemcpyDeviceToHost,DD=cudaMemcpyDeviceToDevice,HH=cudaMemcpyHostToHost;
void*T; cudaStream_t TS; cudaEvent_t TE; float ms; size_t z1,z2; int iv; cublasHandle_t h2;
void*dm(){cudaMalloc(&T,256);return T;} void*pm(){cudaMallocHost(&T,256);return T;} void*mm(){cudaMallocManaged(&T,256);return T;} void*am(){cudaMallocAsync(&T,256,S);return T;}
int main(int c,char**v){setbuf(stdout,0);std::string g=v[1];int n=c>2?atoi(v[2]):0;
 cudaMalloc(&D,Z);cudaMalloc(&D2,Z);cudaMallocHost(&P,g=="wait"?Z:4096);cudaMallocHost(&P2,4096);cudaMallocManaged(&M,4096);cudaMallocManaged(&M2,4096);H=(int*)calloc(Z,1);H2=(int*)calloc(Z,1);
 cudaStreamCreate(&B);cudaStreamCreateWithFlags(&N,cudaStreamNonBlocking);S=B;cudaEventCreate(&e1);cudaEventCreate(&e2);put<<<1,1>>>(D,1);spin<<<1,1>>>(1);cudaDeviceSynchronize();
 if(g=="wait"){ // n: 0 = busy stream is blocking S, 1 = non-blocking S
  S=n?N:B; cublasCreate(&h);cublasSetStream(h,S);
  std::vector<C> cs={K(cudaMemcpyAsync(D,H,4,HD,S)),K(cudaMemcpyAsync(D,H,Z,HD,S)),K(cudaMemcpyAsync(H,D,4,DH,S)),K(cudaMemcpyAsync(H,D,Z,DH,S)),K(cudaMemcpyAsync(H,H2,4,HH,S)),K(cudaMemcpyAsync(P,P2,4,HH,S)),K(cudaMemcpyAsync(M,D,4,DH,S)),K(cudaMemcpyAsync(D,M,4,HD,S)),K(cudaMemcpyAsync(H,M,4,cudaMemcpyDefault,S)),K(cudaMemcpyAsync(P,D,4,DH,S)),K(cudaMemcpyFromSymbolAsync(H,Sym,4,0,DH,S)),K(cudaMemcpy2DAsync(H,16,D,512,16,4,DH,S)),
  K(cudaMemcpy(D,H,4,HD)),K(cudaMemcpy(D,P,4,HD)),K(cudaMemcpy(H,D,4,DH)),K(cudaMemcpy(D,D2,4,DD)),K(cudaMemcpy(H,H2,4,HH)),K(cudaMemcpy(M,D,4,cudaMemcpyDefault)),K(cudaMemcpyToSymbol(Sym,H,4)),K(cudaMemset(D,0,4)),K(cudaMemset(P,0,4)),K(cudaMemset(M,0,4)),K(cudaStreamSynchronize(0)),
  K(cudaFree(dm())),K(cudaFree(0)),K(cudaFreeHost(pm())),K(cudaFree(mm())),K(cudaFree(am())),V(dm()),V(pm()),V(mm()),V(cudaHostRegister(H2,4096,0);cudaHostUnregister(H2)),V(cublasCreate(&h2);cublasDestroy(h2)),
  K(cublasSdot(h,4,(float*)D,1,(float*)D,1,&res)),K(cublasSdot(h,4,(float*)D,1,(float*)D,1,(float*)P)),K(cublasSscal(h,4,&one,(float*)D,1)),K(cublasGetVector(4,4,D,1,H,1))};
  for(auto&k:cs){k.f();cudaDeviceSynchronize();spin<<<1,1,0,S>>>(200000000);int r=k.f();printf("%s %s: %d %s\n",n?"NB":"B",k.n,r,cudaStreamQuery(S)?"early":"WAITS");cudaDeviceSynchronize();cudaGetLastError();}
  H[0]=1;spin<<<1,1,0,S>>>(200000000);cudaMemcpyAsync(D,H,4,HD,S);H[0]=2;cudaDeviceSynchronize();cudaMemcpy(H,D,4,DH);printf("pageable src staged: %d\n",H[0]==1);
  M[0]=1;spin<<<1,1,0,S>>>(200000000);cudaMemcpyAsync(D,M,4,HD,S);M[0]=2;cudaDeviceSynchronize();cudaMemcpy(H,D,4,DH);printf("managed src staged: %d\n",H[0]==1);
  H[0]=0;spin<<<1,1,0,S>>>(200000000);put<<<1,1,0,S>>>(D,9);cudaMemcpyAsync(H,D,4,DH,S);printf("pageable dst arrived: %d\n",H[0]==9);cudaDeviceSynchronize();
  P[0]=5;spin<<<1,1,0,S>>>(200000000);cudaMemcpyAsync(D,P,4,HD,S);int r=cudaFreeHost(P);cudaDeviceSynchronize();cudaMemcpy(H,D,4,DH);printf("freehost in flight %d value ok %d\n",r,H[0]==5);
  spin<<<1,1,0,S>>>(200000000);put<<<1,1,0,S>>>(D,3);cudaEventRecord(e1,S);r=cudaStreamDestroy(S);printf("destroy busy stream %d %s",r,cudaEventQuery(e1)?"early":"WAITS");cudaDeviceSynchronize();cudaMemcpy(H,D,4,DH);printf(" work done %d\n",H[0]==3);
 }
 if(g=="dir"){const char*nm="DPMH";int*a[]={D,P,M,H},*b[]={D2,P2,M2,H2};const char*kn[]={"HH","HD","DH","DD"};
  for(int s=0;s<4;s++)for(int d=0;d<4;d++){printf("src %c dst %c:",nm[s],nm[d]);for(int k=0;k<4;k++){int x=100+s*16+d*4+k,y=0;cudaMemcpy(a[s],&x,4,cudaMemcpyDefault);cudaDeviceSynchronize();auto r=n?cudaMemcpyAsync(b[d],a[s],4,(cudaMemcpyKind)k,S):cudaMemcpy(b[d],a[s],4,(cudaMemcpyKind)k);cudaDeviceSynchronize();cudaMemcpy(&y,b[d],4,cudaMemcpyDefault);printf(" %s=%s",kn[k],r?"ERR":x==y?"ok":"LOST");}puts("");}}
 if(g=="misc"){std::vector<C> cs={K(cudaMemset(P,1,4)),K(cudaMemset(M,1,4)),K(cudaMemset(H,1,4)),K(cudaFree(pm())),K(cudaFree(malloc(64))),K(cudaFreeHost(dm())),K(cudaFreeHost(mm())),K(cudaFreeHost(malloc(64))),K(cudaFree(am())),K(cudaFreeAsync(dm(),S)),K(cudaFreeAsync(mm(),S)),K(cudaFreeAsync(pm(),S)),K(cuMemFree((CUdeviceptr)dm())),K(cudaFree((char*)dm()+16)),K(cudaFreeHost((char*)pm()+16)),K(cudaHostUnregister(pm())),K(cudaHostRegister(H2,4096,0),cudaFreeHost(H2)),K(cudaHostGetDevicePointer(&T,pm(),0),cudaFreeHost(T)),K(cudaHostGetDevicePointer(&T,pm(),0),cudaFree(T)),K(cudaMemcpy(dm(),H,260,HD)),K(cudaMemset(dm(),0,260)),K(cudaMemcpy(0,0,0,HD)),K(cudaMemcpy(D,0,4,HD)),K(cudaMalloc((void**)0,4)),K(cudaMemcpyToSymbol(Sym,D,4)),K(cudaMemcpyFromSymbol(D,Sym,4)),K(cudaMemcpyToSymbol(Sym,H,4,0,DH)),K(cudaMemcpy2D(D,16,H,32,32,2,HD)),
  K(cudaEventElapsedTime(&ms,e1,e2)),K(cudaEventSynchronize(e1)),K(cudaStreamWaitEvent(S,e1)),K(cudaEventRecord(e1),cudaEventRecord(e2),cudaEventElapsedTime(&ms,e1,e2)),K(cudaEventRecord(e1),cudaMemcpy(H,D,4,DH),cudaEventRecord(e2),cudaEventElapsedTime(&ms,e1,e2)),K(cudaDeviceSynchronize(),cudaEventRecord(e2),cudaEventElapsedTime(&ms,e1,e2)),K(cudaEventRecord(e2),cudaMemcpy(H,D,4,DH),cudaEventElapsedTime(&ms,e1,e2)),K(cudaEventRecord(e2),cudaMemcpy(D,H,4,HD),cudaEventElapsedTime(&ms,e1,e2)),K(cudaEventCreateWithFlags(&TE,cudaEventDisableTiming),cudaEventRecord(TE),cudaDeviceSynchronize(),cudaEventElapsedTime(&ms,e1,TE)),
  V(put<<<1,2048>>>(D,1);printf("[sync %d ",cudaDeviceSynchronize());printf("last %d] ",cudaGetLastError())),V(put<<<1,2048>>>(D,1);put<<<1,1>>>(D,1);printf("[last after good launch %d] ",cudaGetLastError())),
  V(CUcontext x;cuCtxCreate(&x,0,0,0);put<<<1,1,0,S>>>(D,1);printf("[launch on foreign ctx stream %d] ",cudaGetLastError());cuCtxPopCurrent(&x))};
  for(auto&k:cs){int r=k.f();printf("%s: %d\n",k.n,r);cudaDeviceSynchronize();cudaGetLastError();}}
 if(g=="cap"){cublasCreate(&h);static void*F;
  std::vector<C> cs={K(cudaMalloc(&T,4)),K(cudaMallocHost(&T,4)),K(cudaMallocManaged(&T,4)),K(cudaFree(F)),K(cudaFree(0)),K(cudaFreeHost(P2)),K(cudaMallocAsync(&T,4,S)),K(cudaHostRegister(H2,4096,0)),K(cudaMemcpy(D,H,4,HD)),K(cudaMemcpy(H,D,4,DH)),K(cudaMemset(D,0,4)),K(cudaMemcpyToSymbol(Sym,H,4)),K(cudaMemcpyAsync(D,H,4,HD,S)),K(cudaMemcpyAsync(H,D,4,DH,S)),K(cudaMemsetAsync(D,0,4,0)),K(put<<<1,1>>>(D,1),cudaGetLastError()),K(cudaDeviceSynchronize()),K(cudaStreamSynchronize(S)),K(cudaStreamQuery(S)),K(cudaStreamSynchronize(0)),K(cudaStreamSynchronize(TS)),K(cudaEventSynchronize(e2)),K(cudaEventRecord(e1,S),cudaEventSynchronize(e1)),K(cudaEventRecord(e1,S),cudaEventQuery(e1)),K(cudaStreamWaitEvent(S,e2)),K(cudaEventRecord(e1,S),cudaStreamWaitEvent(TS,e1),cudaMemsetAsync(D,0,4,TS)),K(cudaEventCreate(&TE)),K(cudaStreamCreate(&TS)),K(cudaMemGetInfo(&z1,&z2)),K(cudaStreamAddCallback(S,[](cudaStream_t,cudaError_t,void*){},0,0)),K(cublasSdot(h,4,(float*)D,1,(float*)D,1,&res)),K(cublasSscal(h,4,&one,(float*)D,1))};
  for(auto&k:cs){printf("%s:",k.n);for(int m=0;m<4;m++){cudaStreamCreateWithFlags(&S,m&1);cudaStreamCreateWithFlags(&TS,1);cudaMalloc(&F,4);cudaMallocHost(&P2,4);cudaHostUnregister(H2);cublasSetStream(h,S);cudaEventRecord(e2,TS);cudaDeviceSynchronize();cudaGetLastError();cudaStreamBeginCapture(S,m&2?cudaStreamCaptureModeRelaxed:cudaStreamCaptureModeGlobal);put<<<1,1,0,S>>>(D,1);int r=k.f();cudaGraph_t G;int q=cudaStreamEndCapture(S,&G);printf(" %d/%d",r,q);}puts("");}}
 if(g=="blas"){cublasCreate(&h);float*f=(float*)P,*m=(float*)M,*d=(float*)D;f[0]=2;m[0]=2;auto dev=[]{cublasSetPointerMode(h,CUBLAS_POINTER_MODE_DEVICE);};
#define R(...) {int r=(__VA_ARGS__);printf("%s: %d %s\n",#__VA_ARGS__,r,E(cudaDeviceSynchronize()));}
  R(cublasSscal(h,4,f,d,1))R(cublasSscal(h,4,m,d,1))R(cublasSscal(h,4,&one,f,1))R(cublasSscal(h,4,&one,m,1))R(cublasSdot(h,4,d,1,d,1,f))R(cublasSdot(h,4,d,1,d,1,m))R(cublasSgemm(h,CUBLAS_OP_N,CUBLAS_OP_N,0,2,2,&one,d,0,d,2,&one,d,1))R(dev(),cublasSscal(h,4,f,d,1))R(cublasSscal(h,4,m,d,1))R(cublasSdot(h,4,d,1,d,1,f))R(cublasSdot(h,4,d,1,d,1,&res))}
 if(g=="die"){std::vector<C> cs={V(free(dm())),V(free(pm())),V(free(mm())),K(cudaDeviceReset(),cudaFree(D)),K(cudaDeviceReset(),cudaFreeHost(P)),K(cudaDeviceReset(),P[0]),K(cudaDeviceReset(),M[0]),K(cudaDeviceReset(),cudaStreamDestroy(B)),K(cudaDeviceReset(),cudaEventDestroy(e1)),K(cublasCreate(&h),cudaDeviceReset(),cublasDestroy(h)),K(cudaStreamDestroy(B),cudaStreamDestroy(B)),K(cudaStreamDestroy(B),cudaStreamSynchronize(B)),K(cudaEventDestroy(e1),cudaEventDestroy(e1)),K(cudaEventDestroy(e1),cudaEventRecord(e1)),K(cublasCreate(&h),cublasDestroy(h),cublasDestroy(h)),K(cudaMemcpy(H,D,4,HH)),K(cudaHostRegister(H,4096,0),put<<<1,1>>>(H,1),cudaDeviceSynchronize()),K(put<<<1,1>>>(P,1),cudaDeviceSynchronize())};
  printf("%s: ",cs[n].n);printf("%d",cs[n].f());}
}
