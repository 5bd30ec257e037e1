// A Vulkan driver that misbehaves on request. It wraps Mesa's software driver, and the tests name it to the loader.
//
// Its faults are files in the folder that FAULTY_DRIVER names, so that a test can change them while the game runs:
//   crash-on-load, hang-on-load, crash-on-device, crash-on-present   what the name says
//   no-device     refuses every new device, as during a reset
//   wrong-cells   leaves out the dispatches that step the field
//   good-kernels  does that only for the step's shaders that are compiled after as many as the file says
//   hardware      calls itself a discrete card
//   built-in      calls itself built-in graphics
//   budget        reports a memory budget of as many megabytes as the file says
//   memory        fails any allocation that would pass as many megabytes as the file says
// It adds a line to the file "loads" each time that it is loaded.

#include <dlfcn.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

static void *mesa;
static PFN_vkGetDeviceProcAddr mesa_device_function;

static FILE *open_in_folder(const char *name, const char *mode) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("FAULTY_DRIVER"), name);
    return fopen(path, mode);
}

static int has_fault(const char *name) {
    FILE *file = open_in_folder(name, "r");
    return file && fclose(file) == 0;
}

// Gives 0 if there is no such fault.
static unsigned long number_in(const char *name) {
    unsigned long number = 0;
    FILE *file = open_in_folder(name, "r");
    if (file) {
        if (fscanf(file, "%lu", &number) != 1) abort();
        fclose(file);
    }
    return number;
}

static VkDeviceSize bytes_of(const char *name) {
    return (VkDeviceSize)number_in(name) << 20;
}

static void crash_if(const char *fault) {
    if (!has_fault(fault)) return;
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
}

__attribute__((constructor)) static void load(void) {
    FILE *loads = open_in_folder("loads", "a");
    fputs("loaded\n", loads);
    fclose(loads);
    crash_if("crash-on-load");
    while (has_fault("hang-on-load")) usleep(100000);
    mesa = dlopen("libvulkan_lvp.so", RTLD_NOW);
}

// Mesa's own functions, for those that are wrapped.
#define WRAPPED(apply) \
    apply(GetPhysicalDeviceProperties) apply(GetPhysicalDeviceMemoryProperties2) \
    apply(EnumerateDeviceExtensionProperties) apply(CreateDevice) apply(AllocateMemory) apply(FreeMemory) \
    apply(CreateComputePipelines) apply(CmdBindPipeline) apply(CmdDispatchIndirect) apply(QueuePresentKHR)
#define DECLARE(name) static PFN_vk##name real_##name;
WRAPPED(DECLARE)

#define MOST_ALLOCATIONS 4096
static struct {
    _Atomic(VkDeviceMemory) memory;
    VkDeviceSize size;
} allocations[MOST_ALLOCATIONS];
static _Atomic VkDeviceSize bytes_in_use;

static VkResult AllocateMemory(VkDevice device, const VkMemoryAllocateInfo *request,
                               const VkAllocationCallbacks *allocator, VkDeviceMemory *memory) {
    VkDeviceSize limit = bytes_of("memory");
    if (limit && bytes_in_use + request->allocationSize > limit) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkResult result = real_AllocateMemory(device, request, allocator, memory);
    for (int slot = 0; result == VK_SUCCESS && slot < MOST_ALLOCATIONS; slot++) {
        VkDeviceMemory none = VK_NULL_HANDLE;
        if (atomic_compare_exchange_strong(&allocations[slot].memory, &none, *memory)) {
            bytes_in_use += allocations[slot].size = request->allocationSize;
            break;
        }
    }
    return result;
}

static void FreeMemory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks *allocator) {
    for (int slot = 0; memory && slot < MOST_ALLOCATIONS; slot++) {
        if (allocations[slot].memory == memory) {
            bytes_in_use -= allocations[slot].size;
            allocations[slot].memory = VK_NULL_HANDLE;
        }
    }
    real_FreeMemory(device, memory, allocator);
}

static void GetPhysicalDeviceProperties(VkPhysicalDevice card, VkPhysicalDeviceProperties *properties) {
    real_GetPhysicalDeviceProperties(card, properties);
    strcpy(properties->deviceName, "Faulty");
    if (has_fault("hardware")) properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    if (has_fault("built-in")) properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
}

static void GetPhysicalDeviceMemoryProperties2(VkPhysicalDevice card, VkPhysicalDeviceMemoryProperties2 *properties) {
    real_GetPhysicalDeviceMemoryProperties2(card, properties);
    for (VkBaseOutStructure *next = properties->pNext; next; next = next->pNext) {
        if (next->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT && has_fault("budget")) {
            VkPhysicalDeviceMemoryBudgetPropertiesEXT *budget = (void *)next;
            budget->heapBudget[0] = bytes_of("budget");
            budget->heapUsage[0] = bytes_in_use;
        }
    }
}

// With a budget, the list has one more entry at its end.
static VkResult EnumerateDeviceExtensionProperties(VkPhysicalDevice card, const char *layer, uint32_t *count,
                                                   VkExtensionProperties *list) {
    uint32_t room = list ? *count : 0;
    VkResult result = real_EnumerateDeviceExtensionProperties(card, layer, count, list);
    if (!has_fault("budget") || (list && *count == room)) return result;
    if (list) list[*count] = (VkExtensionProperties){VK_EXT_MEMORY_BUDGET_EXTENSION_NAME, 1};
    ++*count;
    return result;
}

static VkResult CreateDevice(VkPhysicalDevice card, const VkDeviceCreateInfo *request,
                             const VkAllocationCallbacks *allocator, VkDevice *device) {
    crash_if("crash-on-device");
    if (has_fault("no-device")) return VK_ERROR_INITIALIZATION_FAILED;
    const char *names[256];
    VkDeviceCreateInfo for_mesa = *request;
    for_mesa.ppEnabledExtensionNames = names;
    for_mesa.enabledExtensionCount = 0;
    for (uint32_t index = 0; index < request->enabledExtensionCount; index++) {
        const char *name = request->ppEnabledExtensionNames[index];
        if (strcmp(name, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME) != 0) names[for_mesa.enabledExtensionCount++] = name;
    }
    return real_CreateDevice(card, &for_mesa, allocator, device);
}

#define MOST_KERNELS 256
static VkPipeline kernels[MOST_KERNELS];
static atomic_uint kernel_count;
static _Thread_local int is_bound_kernel_wrong;

static VkResult CreateComputePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                       const VkComputePipelineCreateInfo *request,
                                       const VkAllocationCallbacks *allocator, VkPipeline *pipeline) {
    VkResult result = real_CreateComputePipelines(device, cache, count, request, allocator, pipeline);
    if (strcmp(request->stage.pName, "step_tiles") == 0) kernels[kernel_count++ % MOST_KERNELS] = *pipeline;
    return result;
}

static void CmdBindPipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline) {
    unsigned long good = number_in("good-kernels");
    is_bound_kernel_wrong = 0;
    for (unsigned long index = good; good && index < MOST_KERNELS; index++) {
        is_bound_kernel_wrong |= kernels[index] == pipeline;
    }
    real_CmdBindPipeline(commands, point, pipeline);
}

static void CmdDispatchIndirect(VkCommandBuffer commands, VkBuffer arguments, VkDeviceSize offset) {
    if (!has_fault("wrong-cells") && !is_bound_kernel_wrong) real_CmdDispatchIndirect(commands, arguments, offset);
}

static VkResult QueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *frame) {
    crash_if("crash-on-present");
    return real_QueuePresentKHR(queue, frame);
}

static PFN_vkVoidFunction GetDeviceProcAddr(VkDevice device, const char *name);

static PFN_vkVoidFunction wrap(const char *name, PFN_vkVoidFunction real) {
    if (!real) return NULL;
#define INTERCEPT(function) \
    if (strcmp(name, "vk" #function) == 0 || strcmp(name, "vk" #function "KHR") == 0) { \
        real_##function = (PFN_vk##function)real; \
        return (PFN_vkVoidFunction)function; \
    }
    WRAPPED(INTERCEPT)
    if (strcmp(name, "vkGetDeviceProcAddr") != 0) return real;
    mesa_device_function = (PFN_vkGetDeviceProcAddr)real;
    return (PFN_vkVoidFunction)GetDeviceProcAddr;
}

static PFN_vkVoidFunction GetDeviceProcAddr(VkDevice device, const char *name) {
    return wrap(name, mesa_device_function(device, name));
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name) {
    PFN_vkGetInstanceProcAddr real = (PFN_vkGetInstanceProcAddr)dlsym(mesa, "vk_icdGetInstanceProcAddr");
    // Mesa's own answer for these would lead the loader past this wrapper.
    if (strncmp(name, "vk_icd", 6) == 0) return NULL;
    return wrap(name, real(instance, name));
}

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    VkResult (*real)(uint32_t *) = (VkResult(*)(uint32_t *))dlsym(mesa, "vk_icdNegotiateLoaderICDInterfaceVersion");
    return real(version);
}
