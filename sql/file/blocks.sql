-- The size of the warehouse's blocks, how many it has, and how many of them are unused.
select
    block_size,
    total_blocks,
    free_blocks
from pragma_database_size()
where database_name = 'warehouse'
