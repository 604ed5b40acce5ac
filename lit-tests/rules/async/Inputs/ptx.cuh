#include <cstdint>

__device__ inline uint32_t address(const void *Shared) {
  return __cvta_generic_to_shared(Shared);
}
#define PTX(Text, ...) asm volatile(Text ::__VA_ARGS__ : "memory")
#define COPY(To, From) PTX("cp.async.cg.shared.global [%0], [%1], 16;", "r"(address(To)), "l"(From))
#define COMMIT() PTX("cp.async.commit_group;")
#define WAIT_GROUPS(Count) PTX("cp.async.wait_group %0;", "n"(Count))

#define SYNC(Id, Count) PTX("bar.sync %0, %1;", "r"(Id), "r"(Count))
#define SIGNAL(Id, Count) PTX("bar.arrive %0, %1;", "r"(Id), "r"(Count))

#define INIT(Barrier, Count) PTX("mbarrier.init.shared.b64 [%0], %1;", "r"(address(Barrier)), "r"(Count))
#define ARRIVE(Barrier) PTX("mbarrier.arrive.shared.b64 _, [%0];", "r"(address(Barrier)))
#define EXPECT(Barrier, Bytes) \
  PTX("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;", "r"(address(Barrier)), "r"(uint32_t(Bytes)))
#define BULK(To, From, Bytes, Barrier) \
  PTX("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];", \
      "r"(address(To)), "l"(From), "r"(uint32_t(Bytes)), "r"(address(Barrier)))
#define WAIT(Barrier, Parity) \
  PTX("{ .reg .pred Done; AGAIN: mbarrier.try_wait.parity.shared.b64 Done, [%0], %1; @!Done bra AGAIN; }", \
      "r"(address(Barrier)), "r"(Parity))
