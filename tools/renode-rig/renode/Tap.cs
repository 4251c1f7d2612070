// Forwards the core's bus accesses to the rig, which also raises the ticks.
// The other end of the protocol is src/connection.rs.
using System;
using System.Collections.Generic;
using System.IO;
using System.Net.Sockets;
using System.Threading;
using Antmicro.Renode.Core;
using Antmicro.Renode.Core.Extensions;
using Antmicro.Renode.Peripherals.Bus;
using Antmicro.Renode.Peripherals.CPU;
using Antmicro.Renode.Peripherals.IRQControllers;

namespace Antmicro.Renode.Peripherals.Tiltcade
{
    // An address range that the rig handles.
    public class Tap : IBytePeripheral, IWordPeripheral, IDoubleWordPeripheral
    {
        public Tap(Link link, uint start)
        {
            this.link = link;
            this.start = start;
        }

        public byte ReadByte(long offset) => (byte)link.Read(start + (uint)offset, 1);
        public ushort ReadWord(long offset) => (ushort)link.Read(start + (uint)offset, 2);
        public uint ReadDoubleWord(long offset) => link.Read(start + (uint)offset, 4);
        public void WriteByte(long offset, byte value) => link.Write(start + (uint)offset, 1, value);
        public void WriteWord(long offset, ushort value) => link.Write(start + (uint)offset, 2, value);
        public void WriteDoubleWord(long offset, uint value) => link.Write(start + (uint)offset, 4, value);
        public void Reset() {}

        private readonly Link link;
        private readonly uint start;
    }

    // Writes are buffered. A read or a sleep flushes them, and blocks until the rig responds.
    public class Link : IPeripheral
    {
        public Link(IMachine machine, CortexM cpu, NVIC nvic)
        {
            this.machine = machine;
            this.cpu = cpu;
            this.nvic = nvic;
        }

        // Runs images in sequence until the rig closes the connection.
        public void Serve(string path)
        {
            var socket = new Socket(AddressFamily.Unix, SocketType.Stream, ProtocolType.Unspecified);
            socket.Connect(new UnixDomainSocketEndPoint(path));
            var stream = new NetworkStream(socket);
            input = new BinaryReader(new BufferedStream(stream));
            output = new BinaryWriter(new BufferedStream(stream, 1 << 16));
            cpu.AddHookAtWfiStateChange(isAsleep => { if(isAsleep && isOn) Stop(Event.Sleep, 0, 0); });
            while(true)
            {
                HandleRequests();
                Run();
            }
        }

        public uint Read(uint address, uint size) => isOn ? Stop(Event.Read, address, size) : 0;

        public void Write(uint address, uint size, uint value)
        {
            if(isOn) Send(Event.Write, address, size, value);
        }

        public void Reset() {}

        private void Run()
        {
            isOn = true;
            wokeAt = cpu.ExecutedInstructions;
            cpu.VectorTableOffset = FlashStart;
            EmulationManager.Instance.CurrentEmulation.StartAll();
            while(!switchedOff.WaitOne(100) && (long)(cpu.ExecutedInstructions - wokeAt) < MaxInstructionsAwake) {}
            EmulationManager.Instance.CurrentEmulation.PauseAll();
            if(isOn) Stop(Event.Stuck, (uint)cpu.PC.RawValue, 0);
            switchedOff.Reset();
            machine.Reset();
        }

        private void Send(Event kind, uint address, uint size, uint value)
        {
            output.Write((ushort)kind);
            output.Write((ushort)size);
            output.Write(address);
            output.Write(value);
            output.Write((uint)cpu.ExecutedInstructions);
        }

        private uint Stop(Event kind, uint address, uint size)
        {
            // The value field of these events carries PRIMASK.
            Send(kind, address, size, (uint)cpu.PRIMASK.RawValue);
            return HandleRequests();
        }

        // Handles requests until one resumes the core, and returns that request's value.
        private uint HandleRequests()
        {
            try
            {
                while(true)
                {
                    output.Flush();
                    var request = (Request)input.ReadUInt32();
                    var value = input.ReadUInt32();
                    var length = input.ReadInt32();
                    if(request == Request.Resume) return value;
                    if(request == Request.SwitchOff)
                    {
                        isOn = false;
                        switchedOff.Set();
                        return 0;
                    }
                    Perform(request, value, length);
                }
            }
            catch(IOException)
            {
                Environment.Exit(1);
                throw;
            }
        }

        private void Perform(Request request, uint value, int length)
        {
            var bus = machine.SystemBus;
            switch(request)
            {
            case Request.Tick:
                wokeAt = cpu.ExecutedInstructions;
                nvic.SetPendingIRQ(SysTick);
                break;
            case Request.Peek:
                output.Write(length == 4 ? BitConverter.GetBytes(bus.ReadDoubleWord(value, cpu)) : bus.ReadBytes(value, length));
                break;
            case Request.Poke:
                bus.WriteBytes(input.ReadBytes(length), value);
                break;
            case Request.Load:
                bus.LoadELF(System.Text.Encoding.UTF8.GetString(input.ReadBytes(length)));
                break;
            case Request.StartProfile:
                cpu.SetHookAtBlockEnd((address, count) => profile[address] = profile.GetValueOrDefault(address) + count);
                break;
            case Request.TakeProfile:
                output.Write(profile.Count);
                foreach(var block in profile)
                {
                    output.Write((uint)block.Key);
                    output.Write(block.Value);
                }
                profile.Clear();
                break;
            }
        }

        private enum Event { Write, Read, Sleep, Stuck }
        private enum Request { Resume, SwitchOff, Tick, Peek, Poke, Load, StartProfile, TakeProfile }

        private const uint FlashStart = 0x08000000;
        private const int SysTick = 15;
        private const long MaxInstructionsAwake = 1000000000;

        private readonly IMachine machine;
        private readonly CortexM cpu;
        private readonly NVIC nvic;
        private readonly ManualResetEvent switchedOff = new ManualResetEvent(false);
        private readonly Dictionary<ulong, uint> profile = new Dictionary<ulong, uint>();
        private BinaryReader input;
        private BinaryWriter output;
        private volatile bool isOn;
        private ulong wokeAt;
    }
}
